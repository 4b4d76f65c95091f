import { Module } from '@nestjs/common';
import { LeaderboardController } from './leaderboard.controller.js';
import { LeaderboardService } from './leaderboard.service.js';
import { LeaderboardStore } from './leaderboard.store.js';
import { Pace } from './pace.js';
import { Tallies } from './tallies.js';

@Module({
  controllers: [LeaderboardController],
  providers: [LeaderboardService, LeaderboardStore, Pace, Tallies],
  exports: [Pace],
})
export class LeaderboardModule {}
