import { Module } from '@nestjs/common';
import { LeaderboardModule } from '../leaderboard/leaderboard.module.js';
import { OddsModule } from '../odds/odds.module.js';
import { TablesModule } from '../tables/tables.module.js';
import { AdvantageController } from './advantage.controller.js';
import { AdvantageService } from './advantage.service.js';
import { AdvantageStore } from './advantage.store.js';

@Module({
  imports: [LeaderboardModule, OddsModule, TablesModule],
  controllers: [AdvantageController],
  providers: [AdvantageService, AdvantageStore],
})
export class AdvantageModule {}
