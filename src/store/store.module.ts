import { Global, Module } from '@nestjs/common';
import { Database } from './database/database.js';
import { PoolGauges } from './database/pool-gauges.js';
import { ServiceTime } from './database/service-time.js';
import { Standby } from './standby/standby.js';
import { Books } from './writes/books.js';
import { Clock } from './writes/clock.js';
import { CommandRunner } from './writes/command-runner.js';
import { Committer } from './writes/committer.js';
import { Loader } from './writes/loader.js';
import { Purge } from './writes/purge.js';
import { SessionMemory } from './writes/session-memory.js';

/** The one write path. The committer is not exported, so a route can write only through the runner. */
@Global()
@Module({
  providers: [
    { provide: ServiceTime, useExisting: Database },
    Books,
    Clock,
    CommandRunner,
    Committer,
    Loader,
    PoolGauges,
    Purge,
    SessionMemory,
    Standby,
  ],
  exports: [Books, Clock, CommandRunner, Loader, ServiceTime, SessionMemory, Standby],
})
export class StoreModule {}
