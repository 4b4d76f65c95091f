import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Log } from '../../runtime/log.js';
import { Repeater } from '../../runtime/repeater.js';
import type { ServiceKeys } from '../../runtime/secrets/service-keys.js';
import { SetupError } from '../../runtime/setup-error.js';
import type { DatabaseState } from '../database/database-state.js';
import type { Database } from '../database/database.js';
import { Prisma } from '../database/generated/client.js';
import type { Refusal } from './refusals.js';

const { sql } = Prisma;
const LISTEN_EVERY_MS = 250;

/** A replica's row in the database. Connections and locks would say nothing of it behind PgBouncer. */
export class Presence {
  /** Resolves if the database stops being one that this replica may serve. */
  readonly lost: Promise<Refusal>;
  readonly id = randomUUID();
  private readonly repeater: Repeater;
  private readonly publicKey: string;
  private lose!: (refusal: Refusal) => void;
  private acknowledged = 0;

  constructor(
    private readonly database: Database,
    private readonly keys: ServiceKeys,
    private readonly heartbeatMs: number,
    log: Log,
  ) {
    this.publicKey = keys.signingKey.verifier.publicKey;
    this.lost = new Promise((resolve) => (this.lose = resolve));
    this.repeater = new Repeater('the heartbeat', heartbeatMs, log, () => this.beat());
  }

  async join(): Promise<Refusal | 'ready'> {
    const [{ state }] = await this.database.query<{ state: Refusal | 'ready' }>(sql`
      SELECT $schema.admit_replica(${this.id}::uuid, ${this.publicKey}, ${this.keys.seedKeys.ids}::text[]) AS state`);
    // The embedded database has its folder's lock instead.
    if (state === 'ready' && !this.database.connection.embedded) this.repeater.start(this.heartbeatMs);
    return state;
  }

  /** The row stays, or a heartbeat that arrives late would take its absence for a loss. */
  async leave(): Promise<void> {
    await this.repeater.stop();
    // If this fails, a recovery only waits a little longer.
    await this.database
      .run((prisma) => prisma.replica.updateMany({ where: { id: this.id }, data: { stopped: true } }))
      .catch(() => {});
  }

  private async beat(): Promise<void> {
    const [{ state }] = await this.database.query<{ state: DatabaseState }>(sql`
      SELECT $schema.heartbeat(${this.id}::uuid, ${this.acknowledged}::bigint, ${this.publicKey}) AS state`);
    if (state === 'ready') return void this.acknowledged++;
    void this.repeater.stop();
    this.lose(state);
  }
}

interface Signs {
  pulse: string;
  allStopped: boolean;
}

async function signsOfLife(database: Database): Promise<Signs> {
  const [signs] = await database.query<Signs>(sql`
    SELECT $schema.replica_pulse() AS pulse, NOT EXISTS (SELECT FROM $schema.replicas WHERE NOT stopped) AS "allStopped"`);
  return signs;
}

export async function requireSamePulse(database: Database, pulse: string): Promise<void> {
  if ((await signsOfLife(database)).pulse !== pulse)
    throw new SetupError('A replica is serving this database. Stop every replica, and run this again.');
}

/** Fails if a replica is serving, and gives the pulse. Rows of the dead, or from a dump, show only by keeping still. */
export async function awaitSilence(
  database: Database,
  silenceMs: number,
  tell: (news: string) => void,
): Promise<string> {
  const { pulse, allStopped } = await signsOfLife(database);
  if (allStopped || database.connection.embedded) return pulse;
  tell(`Listening for ${silenceMs / 1000} seconds, in case a replica is still serving.`);
  for (let waited = 0; waited < silenceMs; waited += LISTEN_EVERY_MS) {
    await sleep(LISTEN_EVERY_MS);
    await requireSamePulse(database, pulse);
  }
  return pulse;
}
