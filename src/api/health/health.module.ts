import { Module } from '@nestjs/common';
import { HealthController } from './health.controller.js';
import { HealthService } from './health.service.js';
import { HealthStore } from './health.store.js';
import { JournalProgress } from './journal-progress.js';

@Module({
  controllers: [HealthController],
  providers: [HealthService, JournalProgress, HealthStore],
  exports: [JournalProgress],
})
export class HealthModule {}
