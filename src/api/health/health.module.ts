import { Module } from '@nestjs/common';
import { HealthController } from './health.controller.js';
import { HealthService } from './health.service.js';
import { JournalProgress } from './journal-progress.js';

@Module({
  controllers: [HealthController],
  providers: [HealthService, JournalProgress],
  exports: [JournalProgress],
})
export class HealthModule {}
