import { Module } from '@nestjs/common';
import { PacingModule } from '../pacing/pacing.module.js';
import { LeaderboardController } from './leaderboard.controller.js';
import { LeaderboardService } from './leaderboard.service.js';
import { LeaderboardStore } from './leaderboard.store.js';
import { Tallies } from './tallies.js';

@Module({
  imports: [PacingModule],
  controllers: [LeaderboardController],
  providers: [LeaderboardService, LeaderboardStore, Tallies],
})
export class LeaderboardModule {}
