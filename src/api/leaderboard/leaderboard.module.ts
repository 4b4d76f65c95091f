import { Module } from '@nestjs/common';
import { paceWith } from '../pacing/pace.js';
import { LeaderboardController } from './leaderboard.controller.js';
import { LeaderboardService } from './leaderboard.service.js';
import { LeaderboardStore } from './leaderboard.store.js';
import { Tallies } from './tallies.js';

@Module({
  controllers: [LeaderboardController],
  providers: [LeaderboardService, LeaderboardStore, paceWith(0.06), Tallies],
})
export class LeaderboardModule {}
