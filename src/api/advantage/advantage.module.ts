import { Module } from '@nestjs/common';
import { OddsModule } from '../odds/odds.module.js';
import { paceWith } from '../pacing/pace.js';
import { TablesModule } from '../tables/tables.module.js';
import { AdvantageController } from './advantage.controller.js';
import { AdvantageService } from './advantage.service.js';
import { AdvantageStore } from './advantage.store.js';

@Module({
  imports: [OddsModule, TablesModule],
  controllers: [AdvantageController],
  providers: [AdvantageService, AdvantageStore, paceWith(0.02)],
})
export class AdvantageModule {}
