import { Injectable } from '@nestjs/common';
import { Settings } from '../../runtime/settings.js';
import { LockedError, StatementError } from '../database/database-error.js';
import { Database } from '../database/database.js';
import { Prisma } from '../database/generated/client.js';
import { Batcher } from './batcher.js';
import type { CheckedChange, Committed } from './change.js';
import { Clock } from './clock.js';

const LANES = 3;
/** Short, because one held row stalls its whole batch. */
const BATCH_LOCK_WAIT = '100ms';
const LONE_LOCK_WAIT = '2s';
/** A decision older than this is made again, so that a stall backdates nothing. */
const MAX_AGE_MS = 3000;
/** Another request took the same name at the same moment. Any other constraint that fails is a bug. */
const RACED_FOR = ['idempotency_keys_pkey', 'players_external_id_key', 'tables_pkey'];

/** `stale`: what the decision rested on has changed, and nothing was written. */
type Result = Committed | 'stale';

interface Row extends Committed {
  n: number;
  now: number;
}

function walletsToLock(changes: CheckedChange[]): string {
  const ids = new Set<string>();
  for (const { entries = [], signedOutIds = [], walletId } of changes) {
    for (const { playerId } of entries) ids.add(playerId);
    for (const id of signedOutIds) ids.add(id);
    // Even if no chip moves: otherwise the time that a refused commit takes would tell whether it would have paid.
    if (walletId) ids.add(walletId);
  }
  return `{${[...ids].join()}}`;
}

const sessionIdOf = ({ session }: CheckedChange): string => session?.id ?? '';
const inLockOrder = (a: CheckedChange, b: CheckedChange): number =>
  Number(sessionIdOf(a) > sessionIdOf(b)) - Number(sessionIdOf(a) < sessionIdOf(b));

@Injectable()
export class Committer {
  private readonly batcher: Batcher<CheckedChange, Result | 'undone'>;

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
  async commit(change: CheckedChange): Promise<Result> {
    const result = await this.batcher.submit(change);
    if (result !== 'undone') return result;
    try {
      // Alone and outside the lanes, it can neither fail nor stall another command.
      return (await this.write([change], LONE_LOCK_WAIT))[0];
    } catch (error) {
      if (error instanceof StatementError && RACED_FOR.includes(error.constraint ?? '')) return 'stale';
      throw error;
    }
  }

  private async writeBatch(changes: CheckedChange[]): Promise<(Result | 'undone')[]> {
    try {
      return await this.write(changes, BATCH_LOCK_WAIT);
    } catch (error) {
      // After a lost connection the outcome is unknown, so only a refused statement is tried again.
      if (error instanceof StatementError || error instanceof LockedError) return changes.map(() => 'undone');
      throw error;
    }
  }

  private async write(changes: CheckedChange[], lockWait: string): Promise<Result[]> {
    const sorted = changes.toSorted(inLockOrder);
    const wallets = walletsToLock(changes);
    // Inside the JSON, the states would be escaped twice more and parsed once more.
    const states = sorted.map(({ state }) => state).join('\n');
    const json = JSON.stringify(sorted.map(({ state, ...rest }) => rest));
    const askedAt = performance.now();
    const rows = await this.database.query<Row>(Prisma.sql`
      SELECT * FROM $schema.commit_commands(${json}::jsonb, ${states}, ${wallets}::uuid[], ${lockWait}, ${MAX_AGE_MS})`);
    if (rows.length > 0) this.clock.learn(rows[0].now, askedAt);
    return changes.map((change) => rows.find(({ n }) => sorted[n] === change) ?? 'stale');
  }
}
