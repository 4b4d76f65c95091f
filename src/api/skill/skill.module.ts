import { Module } from '@nestjs/common';
import { OddsModule } from '../odds/odds.module.js';
import { paceWith } from '../pacing/pace.js';
import { PlayersModule } from '../players/players.module.js';
import { RoundsModule } from '../rounds/rounds.module.js';
import { TablesModule } from '../tables/tables.module.js';
import { Grader } from './grader.js';
import { Marker } from './marker.js';
import { RoundListController } from './round-list.controller.js';
import { SkillController } from './skill.controller.js';
import { SkillService } from './skill.service.js';
import { SkillStore } from './skill.store.js';

@Module({
  imports: [OddsModule, PlayersModule, RoundsModule, TablesModule],
  controllers: [SkillController, RoundListController],
  providers: [Grader, Marker, paceWith(0.02), SkillService, SkillStore],
})
export class SkillModule {}
