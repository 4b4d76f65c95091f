import { Injectable } from '@nestjs/common';
import { Settings } from '../../runtime/settings.js';
import { LockedError, StatementError } from '../database/database-error.js';
import { Database } from '../database/database.js';
import { Prisma } from '../database/generated/client.js';
import { Batcher } from './batcher.js';
import type { Commit, Committed } from './change.js';
import { Clock } from './clock.js';
import { inLockOrder, locksFor } from './locks.js';

const LANES = 3;
/** Short, because one held row stalls its whole batch. */
const BATCH_LOCK_WAIT = '100ms';
const LONE_LOCK_WAIT = '2s';
/** A decision older than this is made again, so that a stall backdates nothing. */
export const MAX_AGE_MS = 3000;
/** Raised by `commit_changes`, when a write finds that another change came first. */
const OVERTAKEN = 'BJ001';
const RACED_FOR = [
  'idempotency_keys_pkey',
  'players_external_id_key',
  'tables_pkey',
  'currencies_pkey',
  'wallets_pkey',
];

/** `stale`: what the decision rested on has changed, and nothing was written. */
type Result = Committed | 'stale';

interface Row extends Committed {
  n: number;
  now: number;
}

/** A write was overtaken, or another request took the same name at the same moment. All else is a bug. */
const lostRace = (error: unknown): boolean =>
  error instanceof StatementError &&
  (error.sqlState === OVERTAKEN || RACED_FOR.includes(error.constraint ?? ''));

@Injectable()
export class Committer {
  private readonly batcher: Batcher<Commit, Result | 'undone'>;

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    { maxQueue }: Settings,
  ) {
    // Requests are refused at the door. Those that were let in then must still find room here.
    this.batcher = new Batcher({
      run: (changes) => this.writeBatch(changes),
      lanes: LANES,
      maxQueue: 2 * maxQueue,
      sharesThread: database.connection.embedded,
    });
  }

  get waiting(): number {
    return this.batcher.waiting;
  }

  /** Resolves once the change is durable, or is known not to have been written. */
  async commit(change: Commit): Promise<Result> {
    const result = await this.batcher.submit(change);
    if (result !== 'undone') return result;
    try {
      // Alone and outside the lanes, it can neither fail nor stall another command.
      return (await this.write([change], LONE_LOCK_WAIT))[0];
    } catch (error) {
      if (lostRace(error)) return 'stale';
      throw error;
    }
  }

  private async writeBatch(changes: Commit[]): Promise<(Result | 'undone')[]> {
    try {
      return await this.write(changes, BATCH_LOCK_WAIT);
    } catch (error) {
      // After a lost connection the outcome is unknown, so only a refused statement is tried again.
      if (error instanceof StatementError || error instanceof LockedError) return changes.map(() => 'undone');
      throw error;
    }
  }

  private async write(changes: Commit[], lockWait: string): Promise<Result[]> {
    const sorted = changes.toSorted(inLockOrder);
    const { revocations, accountIds } = locksFor(changes);
    const askedAt = performance.now();
    const rows = await this.database.query<Row>(Prisma.sql`
      SELECT * FROM $schema.commit_changes(
        ${JSON.stringify(sorted)}::jsonb, ${revocations}, ${`{${accountIds.join()}}`}::uuid[], ${lockWait}, ${MAX_AGE_MS})`);
    if (rows.length > 0) this.clock.learn(rows[0].now, askedAt);
    return changes.map((change) => rows.find(({ n }) => sorted[n] === change) ?? 'stale');
  }
}
