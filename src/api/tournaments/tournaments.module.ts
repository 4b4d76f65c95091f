import { Module } from '@nestjs/common';
import { LedgerModule } from '../ledger/ledger.module.js';
import { PlayersModule } from '../players/players.module.js';
import { SessionsModule } from '../sessions/sessions.module.js';
import { TablesModule } from '../tables/tables.module.js';
import { WalletsModule } from '../wallets/wallets.module.js';
import { EntriesService } from './entries.service.js';
import { EntriesStore } from './entries.store.js';
import { Settlement } from './settlement.js';
import { Settler } from './settler.js';
import { TournamentChangesService } from './tournament-changes.service.js';
import { TournamentsController } from './tournaments.controller.js';
import { TournamentsService } from './tournaments.service.js';
import { TournamentsStore } from './tournaments.store.js';

@Module({
  imports: [LedgerModule, PlayersModule, SessionsModule, TablesModule, WalletsModule],
  controllers: [TournamentsController],
  providers: [
    EntriesService,
    EntriesStore,
    Settlement,
    Settler,
    TournamentChangesService,
    TournamentsService,
    TournamentsStore,
  ],
  exports: [EntriesStore],
})
export class TournamentsModule {}
