import { Module } from '@nestjs/common';
import { SessionsModule } from '../sessions/sessions.module.js';
import { TablesModule } from '../tables/tables.module.js';
import { OddsController } from './odds.controller.js';
import { OddsService } from './odds.service.js';

@Module({
  imports: [SessionsModule, TablesModule],
  controllers: [OddsController],
  providers: [OddsService],
  exports: [OddsService],
})
export class OddsModule {}
