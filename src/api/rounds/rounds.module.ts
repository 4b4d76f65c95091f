import { Module } from '@nestjs/common';
import { LedgerModule } from '../ledger/ledger.module.js';
import { PlayersModule } from '../players/players.module.js';
import { TablesModule } from '../tables/tables.module.js';
import { RoundsController } from './rounds.controller.js';
import { RoundsService } from './rounds.service.js';
import { RoundsStore } from './rounds.store.js';

@Module({
  imports: [LedgerModule, PlayersModule, TablesModule],
  controllers: [RoundsController],
  providers: [RoundsService, RoundsStore],
  exports: [RoundsService, RoundsStore],
})
export class RoundsModule {}
