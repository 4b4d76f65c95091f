import { type DynamicModule, Module, type Provider } from '@nestjs/common';
import { Gate } from '../access/gate.js';
import { NamedKeys } from '../access/named-keys.js';
import { Overload } from '../access/overload.js';
import { RateLimits } from '../access/rate-limits.js';
import { StaffKeys } from '../access/staff-keys.js';
import { Tickets } from '../access/tickets.js';
import { Books } from '../commands/books.js';
import { Clock } from '../commands/clock.js';
import { CommandRunner } from '../commands/command-runner.js';
import { Committer } from '../commands/committer.js';
import { Purge } from '../commands/purge.js';
import { Loader } from '../commands/loader.js';
import { SessionMemory } from '../commands/session-memory.js';
import { Settings } from '../config/settings.js';
import { Database } from '../database/database.js';
import { ExposureModule } from '../exposure/exposure.module.js';
import { Exporter } from '../http/exporter.js';
import { JournalModule } from '../journal/journal.module.js';
import { KeysModule } from '../keys/keys.module.js';
import { LedgerModule } from '../ledger/ledger.module.js';
import { OddsModule } from '../odds/odds.module.js';
import { OperationsModule } from '../operations/operations.module.js';
import { PlayersModule } from '../players/players.module.js';
import { ProtectionModule } from '../protection/protection.module.js';
import { ReportsModule } from '../reports/reports.module.js';
import { RoundsModule } from '../rounds/rounds.module.js';
import { Log } from '../runtime/log.js';
import { Metrics } from '../runtime/metrics.js';
import { SessionsModule } from '../sessions/sessions.module.js';
import { StreamsModule } from '../streams/streams.module.js';
import { TablesModule } from '../tables/tables.module.js';
import { WebhooksModule } from '../webhooks/webhooks.module.js';

/** What exists before Nest starts. */
export interface Foundation {
  settings: Settings;
  database: Database;
  staffKeys: StaffKeys;
  log: Log;
}

@Module({
  imports: [
    PlayersModule,
    ProtectionModule,
    SessionsModule,
    StreamsModule,
    TablesModule,
    RoundsModule,
    LedgerModule,
    OddsModule,
    ExposureModule,
    ReportsModule,
    JournalModule,
    WebhooksModule,
    KeysModule,
    OperationsModule,
  ],
})
export class AppModule {
  /** Global, so that every feature can use what all routes share. */
  static on({ settings, database, staffKeys, log }: Foundation): DynamicModule {
    const providers: Provider[] = [
      { provide: Settings, useValue: settings },
      { provide: Database, useValue: database },
      { provide: StaffKeys, useValue: staffKeys },
      { provide: Log, useValue: log },
      ...[Books, Clock, CommandRunner, Committer, Purge, Loader, SessionMemory],
      ...[Exporter, Gate, Metrics, NamedKeys, Overload, RateLimits, Tickets],
    ];
    return { module: AppModule, global: true, providers, exports: providers };
  }
}
