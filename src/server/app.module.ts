import { type DynamicModule, Module, type Provider } from '@nestjs/common';
import { AccessModule } from '../api/access/access.module.js';
import { BuiltInKeys } from '../api/access/built-in-keys.js';
import { AdvantageModule } from '../api/advantage/advantage.module.js';
import { CurrenciesModule } from '../api/currencies/currencies.module.js';
import { ExposureModule } from '../api/exposure/exposure.module.js';
import { HealthModule } from '../api/health/health.module.js';
import { Exporter } from '../api/http/exporter.js';
import { JournalModule } from '../api/journal/journal.module.js';
import { LeaderboardModule } from '../api/leaderboard/leaderboard.module.js';
import { LedgerModule } from '../api/ledger/ledger.module.js';
import { OddsModule } from '../api/odds/odds.module.js';
import { OperatorLogModule } from '../api/operator-log/operator-log.module.js';
import { PlayersModule } from '../api/players/players.module.js';
import { ProtectionModule } from '../api/protection/protection.module.js';
import { ReportsModule } from '../api/reports/reports.module.js';
import { RoundsModule } from '../api/rounds/rounds.module.js';
import { SessionsModule } from '../api/sessions/sessions.module.js';
import { SkillModule } from '../api/skill/skill.module.js';
import { StaffKeysModule } from '../api/staff-keys/staff-keys.module.js';
import { StreamsModule } from '../api/streams/streams.module.js';
import { TablesModule } from '../api/tables/tables.module.js';
import { TournamentsModule } from '../api/tournaments/tournaments.module.js';
import { WalletTransactionsModule } from '../api/wallet-transactions/transactions.module.js';
import { WalletsModule } from '../api/wallets/wallets.module.js';
import { WebhooksModule } from '../api/webhooks/webhooks.module.js';
import { Log } from '../runtime/log.js';
import { Metrics } from '../runtime/metrics.js';
import { Settings } from '../runtime/settings.js';
import { Database } from '../store/database/database.js';
import { StoreModule } from '../store/store.module.js';

/** What exists before Nest starts. */
export interface Foundation {
  settings: Settings;
  database: Database;
  builtInKeys: BuiltInKeys;
  log: Log;
}

@Module({
  imports: [
    StoreModule,
    AccessModule,
    PlayersModule,
    ProtectionModule,
    SessionsModule,
    StreamsModule,
    TablesModule,
    CurrenciesModule,
    TournamentsModule,
    SkillModule,
    RoundsModule,
    LedgerModule,
    OddsModule,
    ExposureModule,
    ReportsModule,
    LeaderboardModule,
    AdvantageModule,
    JournalModule,
    WalletsModule,
    WalletTransactionsModule,
    WebhooksModule,
    StaffKeysModule,
    OperatorLogModule,
    HealthModule,
  ],
})
export class AppModule {
  /** Global, as the store and access are, so that every feature can use what all routes share. */
  static on({ settings, database, builtInKeys, log }: Foundation): DynamicModule {
    const providers: Provider[] = [
      { provide: Settings, useValue: settings },
      { provide: Database, useValue: database },
      { provide: BuiltInKeys, useValue: builtInKeys },
      { provide: Log, useValue: log },
      Exporter,
      Metrics,
    ];
    return { module: AppModule, global: true, providers, exports: providers };
  }
}
