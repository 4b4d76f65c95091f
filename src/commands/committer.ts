import { Injectable } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import { Batcher } from './batcher.js';
import { type Change, parseWallet, type Wallet } from './change.js';
import { packBatch, walletsOf } from './commit-batch.js';
import { StatementError, UnavailableError } from '../database/database-error.js';
import { Database } from '../database/database.js';
import { Prisma } from '../database/generated/client.js';

const LANES = 3;
/** Short, because one held row stalls its whole batch. */
const BATCH_LOCK_WAIT = '100ms';
const LONE_LOCK_WAIT = '2s';

export interface Committed {
  wallet: Wallet | null;
}

/** `conflict`: what the command read has changed. `failed`: a lock or another command got in the way. */
type Attempt = Committed | 'conflict' | 'failed';

interface Row {
  n: number | null;
  wallet: string | null;
  failure: 'conflict' | 'busy' | null;
}

function claimsOf(change: Change): string[] {
  const claims = walletsOf(change);
  if (change.walletId) claims.push(change.walletId);
  if (change.session) claims.push(change.session.id);
  return claims;
}

@Injectable()
export class Committer {
  private readonly batcher: Batcher<Change, Attempt>;

  constructor(
    private readonly database: Database,
    { maxQueue }: Settings,
  ) {
    const run = (changes: Change[]): Promise<Attempt[]> => this.attempt(changes, BATCH_LOCK_WAIT);
    // Requests are refused before they load. Those that are being loaded then must still find room here.
    this.batcher = new Batcher({ run, lanes: LANES, maxQueue: 2 * maxQueue, claimsOf });
  }

  get waiting(): number {
    return this.batcher.waiting;
  }

  /** Resolves once the change is durable, or with `conflict` if nothing was written and it must be decided again. */
  async commit(change: Change): Promise<Committed | 'conflict'> {
    let attempt = await this.batcher.submit(change);
    // Alone and outside the lanes, it can neither fail nor stall another command.
    if (attempt === 'failed') [attempt] = await this.attempt([change], LONE_LOCK_WAIT);
    if (attempt === 'failed') throw new UnavailableError('a session or wallet stayed locked');
    return attempt;
  }

  private async attempt(changes: Change[], lockWait: string): Promise<Attempt[]> {
    const { batch, documents } = packBatch(changes);
    const alone = changes.length === 1;
    let rows: Row[];
    try {
      rows = await this.database.query<Row>(
        Prisma.sql`SELECT * FROM commit_commands(${batch}::jsonb, ${documents}, ${lockWait})`,
      );
    } catch (error) {
      // After a lost connection the outcome is unknown, so only a refused statement is tried again.
      if (alone || !(error instanceof StatementError)) throw error;
      return changes.map(() => 'failed');
    }

    const attempts = changes.map((): Attempt => 'conflict');
    for (const { n, wallet, failure } of rows) {
      if (n === null) return attempts.fill(alone && failure === 'conflict' ? 'conflict' : 'failed');
      attempts[n] = { wallet: parseWallet(wallet) };
    }
    return attempts;
  }
}
