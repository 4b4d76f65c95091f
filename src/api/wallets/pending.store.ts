import { Injectable } from '@nestjs/common';
import { type Chips, currencyOf } from '../../core/books/chips.js';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import { CLOCK } from '../../store/database/sql-parts.js';
import type { Debt, Holder } from './wallet-call.js';

const { sql } = Prisma;

const inMs = (ms: number): Prisma.Sql => sql`now + ${ms}::float8 * interval '1 ms'`;

/**
 * Each wallet has two queues, so that no backlog of debts that keep failing holds up a new one.
 * These are the conditions of their indexes. A debit is always fresh.
 */
const IN_QUEUE = { fresh: sql`attempts < 5`, stubborn: sql`attempts >= 5` };
export type Queue = keyof typeof IN_QUEUE;
export const QUEUES = Object.keys(IN_QUEUE) as Queue[];

/** The right to make one attempt at a debt. */
export interface Claim {
  holder: Holder;
  debt: Debt;
  attempt: number;
}

type ClaimRow = Debt & Omit<Holder, 'currency'> & { chips: Chips; attempt: number };

export interface Standing {
  id: string;
  due: boolean;
  /** 0 if nothing is owed. */
  oldestDebtSeconds: number;
}

function toClaim({ wallet, playerId, externalId, brand, chips, attempt, ...debt }: ClaimRow): Claim {
  return { holder: { wallet, playerId, externalId, brand, currency: currencyOf(chips) }, debt, attempt };
}

/** When each pending transaction is next to be tried. Trying one twice does no harm, so none of this is a command. */
@Injectable()
export class PendingStore {
  constructor(private readonly database: Database) {}

  standings(): Promise<Standing[]> {
    const own = sql`$schema.wallet_transactions WHERE wallet_id = w.id`;
    const first = (queue: Queue): Prisma.Sql =>
      sql`(SELECT due_at FROM ${own} AND due_at IS NOT NULL AND ${IN_QUEUE[queue]} ORDER BY due_at LIMIT 1)`;
    return this.database.query(sql`
      SELECT id, (disabled_at IS NULL AND least(${Prisma.join(QUEUES.map(first))}) <= now) IS TRUE AS due,
             greatest(0, extract(epoch FROM now - (
               SELECT created_at FROM ${own} AND state = 'pending' AND type <> 'debit'
                ORDER BY created_at LIMIT 1)))::float8 AS "oldestDebtSeconds"
        FROM $schema.wallets w, ${CLOCK}`);
  }

  /** Debits whose request has had all its time. */
  overdueDebits(walletId: string, most: number): Promise<{ id: string; playerId: string }[]> {
    return this.database.query(sql`
      SELECT id, player_id AS "playerId" FROM $schema.wallet_transactions
       WHERE wallet_id = ${walletId} AND ${IN_QUEUE.fresh} AND type = 'debit'
         AND due_at <= (SELECT $schema.service_time()) ORDER BY due_at LIMIT ${most}`);
  }

  /** Those that have waited longest. */
  claimDue(
    walletId: string,
    queue: Queue,
    most: number,
    exceptIds: string[],
    forMs: number,
  ): Promise<Claim[]> {
    const which = sql`wallet_id = ${walletId} AND ${IN_QUEUE[queue]} AND id <> ALL (${exceptIds}::uuid[])
                      ORDER BY due_at LIMIT ${most}`;
    return this.claim(which, forMs);
  }

  /** Without those that have ended, or that another replica has. */
  claimThese(ids: string[], forMs: number): Promise<Claim[]> {
    return this.claim(sql`id = ANY (${ids}::uuid[])`, forMs);
  }

  /** Does nothing if a later attempt has begun. */
  async failed({ debt, attempt }: Claim, error: string, waitMs: number): Promise<void> {
    await this.database.query(sql`
      UPDATE $schema.wallet_transactions SET last_error = ${error}, due_at = ${inMs(waitMs)} FROM ${CLOCK}
       WHERE id = ${debt.id}::uuid AND ended_at IS NULL AND attempts = ${attempt}`);
  }

  private async claim(which: Prisma.Sql, forMs: number): Promise<Claim[]> {
    const rows = await this.database.query<ClaimRow>(sql`
      WITH clock AS MATERIALIZED (SELECT now FROM ${CLOCK})
      UPDATE $schema.wallet_transactions t SET attempts = attempts + 1, due_at = ${inMs(forMs)}
        FROM clock, $schema.players p, $schema.accounts a, $schema.wallets w
       WHERE t.id = ANY (ARRAY(
               SELECT id FROM $schema.wallet_transactions
                WHERE type <> 'debit' AND due_at <= (SELECT now FROM clock) AND ${which} FOR UPDATE SKIP LOCKED))
         AND p.id = t.player_id AND a.id = t.player_id AND w.id = t.wallet_id
      RETURNING t.id, type, amount::float8, round, round_id AS "roundId", table_id AS "tableId", debit_id AS "debitId",
                attempts AS attempt, t.player_id AS "playerId", external_id AS "externalId", brand, chips,
                json_build_object('id', w.id, 'version', version, 'disabled', disabled_at IS NOT NULL) AS wallet`);
    return rows.map(toClaim);
  }
}
