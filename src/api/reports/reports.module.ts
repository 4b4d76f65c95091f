import { Module } from '@nestjs/common';
import { LedgerModule } from '../ledger/ledger.module.js';
import { OddsModule } from '../odds/odds.module.js';
import { PlayersModule } from '../players/players.module.js';
import { RoundsModule } from '../rounds/rounds.module.js';
import { TablesModule } from '../tables/tables.module.js';
import { TournamentsModule } from '../tournaments/tournaments.module.js';
import { BooksStore } from './books.store.js';
import { CardsService } from './cards.service.js';
import { CardsStore } from './cards.store.js';
import { ReconciliationService } from './reconciliation.service.js';
import { ReportsController } from './reports.controller.js';
import { ReportsService } from './reports.service.js';
import { ReturnsService } from './returns.service.js';
import { ReturnsStore } from './returns.store.js';
import { RevenueController } from './revenue.controller.js';
import { RevenueService } from './revenue.service.js';
import { RevenueStore } from './revenue.store.js';
import { StatisticsController } from './statistics.controller.js';
import { StatisticsService } from './statistics.service.js';
import { StatisticsStore } from './statistics.store.js';
import { TournamentBooksStore } from './tournament-books.store.js';
import { WalletBooksStore } from './wallet-books.store.js';

@Module({
  imports: [LedgerModule, OddsModule, PlayersModule, RoundsModule, TablesModule, TournamentsModule],
  controllers: [ReportsController, RevenueController, StatisticsController],
  providers: [
    BooksStore,
    CardsService,
    CardsStore,
    ReconciliationService,
    ReportsService,
    ReturnsService,
    ReturnsStore,
    RevenueService,
    RevenueStore,
    StatisticsService,
    StatisticsStore,
    TournamentBooksStore,
    WalletBooksStore,
  ],
})
export class ReportsModule {}
