import { Injectable } from '@nestjs/common';
import { type Chips, chipsNamed, currencyOf } from '../../core/books/chips.js';
import { Database } from '../../store/database/database.js';
import { Prisma, type WalletTransaction } from '../../store/database/generated/client.js';
import { lazily, leadsWith } from '../../store/database/index-order.js';
import { scan } from '../../store/database/scan.js';
import { allOf, instant, type SqlCondition } from '../../store/database/sql-parts.js';
import { accountHolds } from '../../store/database/which-chips.js';
import { isoOrNull } from '../http/time.js';
import type { TransactionDto, TransactionFilter } from './transactions.dto.js';

const { sql, raw } = Prisma;
const PAGE_SIZE = 1000;

export interface Filter extends TransactionFilter {
  walletId: string;
}

export type Place = Pick<WalletTransaction, 'createdAt' | 'id'>;

interface Row extends WalletTransaction, Pick<TransactionDto, 'externalId' | 'brand'> {
  chips: Chips | null;
}

/** Of a transaction `r`. */
const COLUMNS = sql`
  id, type, amount, state, wallet_id AS "walletId", player_id AS "playerId", round, round_id AS "roundId",
  table_id AS "tableId", purpose, debit_id AS "debitId", attempts, last_error AS "lastError", by_hand AS "byHand",
  created_at AS "createdAt", due_at AS "dueAt", ended_at AS "endedAt",
  (SELECT external_id FROM $schema.players p WHERE p.id = r.player_id) AS "externalId",
  (SELECT brand FROM $schema.players p WHERE p.id = r.player_id),
  (SELECT chips FROM $schema.accounts a WHERE a.id = r.player_id)`;

function present(row: Row): TransactionDto {
  return {
    id: row.id,
    type: row.type as TransactionDto['type'],
    amount: Number(row.amount),
    state: row.state as TransactionDto['state'],
    walletId: row.walletId,
    playerId: row.playerId,
    externalId: row.externalId,
    currency: row.chips && currencyOf(row.chips),
    brand: row.brand,
    round: row.round,
    roundId: row.roundId,
    tableId: row.tableId,
    for: row.purpose as TransactionDto['for'],
    debitId: row.debitId,
    attempts: row.attempts,
    lastError: row.lastError,
    settledByHand: row.byHand,
    createdAt: row.createdAt.toISOString(),
    dueAt: isoOrNull(row.dueAt),
    endedAt: isoOrNull(row.endedAt),
  };
}

/** One of three indexes serves it: a player's transactions, a wallet's, or a wallet's pending ones. */
function beyond(last: Place | undefined, filter: Filter, direction: 'ASC' | 'DESC'): Prisma.Sql {
  const { walletId, playerId, state, from, to } = filter;
  const [column, value] = playerId ? ['player_id', sql`${playerId}::uuid`] : ['wallet_id', sql`${walletId}`];
  const isForward = direction === 'ASC';
  const where = allOf(
    leadsWith(raw(column), value),
    !playerId && state === 'pending' && sql`state = 'pending'`,
    last &&
      sql`(created_at, id) ${raw(isForward ? '>' : '<')} (${instant(last.createdAt)}, ${last.id}::uuid)`,
    // Beside the last row, PostgreSQL might start each page's scan at the period's edge instead.
    from && !(last && isForward) && sql`created_at >= ${instant(from)}`,
    to && !(last && !isForward && last.createdAt < to) && sql`created_at < ${instant(to)}`,
  );
  const order = raw([column, 'created_at', 'id'].map((name) => `${name} ${direction}`).join());
  return sql`SELECT * FROM ${lazily(sql`SELECT * FROM $schema.wallet_transactions WHERE ${where} ORDER BY ${order}`)} t`;
}

function unindexedOf({ walletId, playerId, state, type, currency, brand }: Filter): SqlCondition[] {
  return [
    playerId && sql`wallet_id = ${walletId}`,
    state && sql`state = ${state}`,
    type && sql`type = ${type}`,
    currency && accountHolds(sql`examined.player_id`, chipsNamed(currency)),
    brand && sql`(SELECT p.brand = ${brand} FROM $schema.players p WHERE p.id = examined.player_id)`,
  ];
}

@Injectable()
export class TransactionsStore {
  constructor(private readonly database: Database) {}

  async find(walletId: string, id: string): Promise<TransactionDto | undefined> {
    const rows = await this.database.query<Row>(
      sql`SELECT ${COLUMNS} FROM $schema.wallet_transactions r WHERE id = ${id}::uuid`,
    );
    return rows.map(present).find((found) => found.walletId === walletId);
  }

  async *newestFirst(
    filter: Filter,
    before: Place | undefined,
    pageSize: number,
    signal: AbortSignal,
  ): AsyncGenerator<TransactionDto[]> {
    const pages = scan<Row>(this.database, {
      pageSize,
      signal,
      after: (last) => beyond(last ?? before, filter, 'DESC'),
      unindexed: unindexedOf(filter),
      columns: COLUMNS,
    });
    for await (const page of pages) yield page.map(present);
  }

  async *oldestFirst(filter: Filter): AsyncGenerator<TransactionDto[]> {
    const pages = scan<Row>(this.database, {
      pageSize: PAGE_SIZE,
      after: (last) => beyond(last, filter, 'ASC'),
      unindexed: unindexedOf(filter),
      columns: COLUMNS,
    });
    for await (const page of pages) yield page.map(present);
  }
}
