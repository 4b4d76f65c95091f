import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Log } from '../../runtime/log.js';
import { Repeater } from '../../runtime/repeater.js';
import { Database } from '../database/database.js';
import { Prisma } from '../database/generated/client.js';

const PURGE_MS = 5000;
const KEYS_PER_PURGE = 1000;

/** Deletes the idempotency keys and launch codes that have expired. */
@Injectable()
export class Purge implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly repeater: Repeater;

  constructor(
    private readonly database: Database,
    log: Log,
  ) {
    this.repeater = new Repeater('purging what has expired', PURGE_MS, log, () => this.purge());
  }

  onApplicationBootstrap(): void {
    this.repeater.start();
  }

  beforeApplicationShutdown(): Promise<void> {
    return this.repeater.stop();
  }

  private async purge(): Promise<boolean> {
    const [{ purged }] = await this.database.query<{ purged: number }>(Prisma.sql`
      WITH gone AS (
        DELETE FROM $schema.idempotency_keys WHERE ctid = ANY (ARRAY(
          SELECT ctid FROM $schema.idempotency_keys WHERE expires_at < (SELECT $schema.service_time())
           ORDER BY expires_at LIMIT ${KEYS_PER_PURGE} FOR UPDATE SKIP LOCKED))
        RETURNING 1
      ), unused AS (
        DELETE FROM $schema.launches WHERE hash IN (
          SELECT hash FROM $schema.launches WHERE expires_at < (SELECT $schema.service_time())
           LIMIT ${KEYS_PER_PURGE} FOR UPDATE SKIP LOCKED))
      SELECT count(*)::integer AS purged FROM gone`);
    return purged === KEYS_PER_PURGE;
  }
}
