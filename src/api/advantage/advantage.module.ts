import { Module } from '@nestjs/common';
import { OddsModule } from '../odds/odds.module.js';
import { PacingModule } from '../pacing/pacing.module.js';
import { TablesModule } from '../tables/tables.module.js';
import { AdvantageController } from './advantage.controller.js';
import { AdvantageService } from './advantage.service.js';
import { AdvantageStore } from './advantage.store.js';

@Module({
  imports: [OddsModule, PacingModule, TablesModule],
  controllers: [AdvantageController],
  providers: [AdvantageService, AdvantageStore],
})
export class AdvantageModule {}
