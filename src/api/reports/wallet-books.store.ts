import { Injectable } from '@nestjs/common';
import type { Chips } from '../../core/books/chips.js';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import { isUuid } from '../../store/database/ids.js';
import { lazily, leadsWith } from '../../store/database/index-order.js';
import { scan } from '../../store/database/scan.js';
import { allOf, instant } from '../../store/database/sql-parts.js';
import { accountHolds } from '../../store/database/which-chips.js';
import type { Transaction } from '../wallet-transactions/claims.js';
import type { ClosedPeriod } from './closed-period.js';
import { tournamentIdIn } from './tournament-entries.sql.js';

const { sql } = Prisma;
const PAGE_SIZE = 1000;

/** A transaction, with what was there for it at the same moment. */
export interface LinkedTransaction extends Transaction {
  hasEntry: boolean;
  /** The round or the entry that a credit pays, or the fee that a debit with no round was taken for. */
  hasCause: boolean;
  isItsPlayersWallet: boolean;
}

const FIELDS = sql`
  'id', r.id, 'type', r.type, 'playerId', r.player_id, 'amount', r.amount, 'state', r.state, 'round', r.round,
  'roundId', r.round_id, 'tableId', r.table_id, 'debitId', r.debit_id`;

/** The transaction's ledger entry, if it has no round. */
const ROUNDLESS_ENTRY = sql`(
  SELECT sequence FROM $schema.ledger
   WHERE player_id = r.player_id AND reference = r.id::text AND round_id IS NULL
     AND type IN ('wallet-debit', 'wallet-credit') LIMIT 1)`;

const HAS_ENTRY = sql`CASE WHEN r.round_id IS NULL THEN ${ROUNDLESS_ENTRY}
  ELSE (SELECT sequence FROM $schema.ledger WHERE round_id = r.round_id AND reference = r.id::text LIMIT 1) END IS NOT NULL`;

const HAS_CAUSE = sql`CASE
  WHEN r.round_id IS NOT NULL THEN r.type = 'credit' AND (SELECT true FROM $schema.rounds WHERE id = r.round_id)
  WHEN r.type = 'credit' THEN (
    SELECT prize + (SELECT entry_fee FROM $schema.tournaments WHERE id = tournament_id) > 0 FROM $schema.tournament_entries
     WHERE tournament_id = ${tournamentIdIn(sql`r.round`)} AND player_id = r.player_id)
  ELSE (SELECT type = 'entry-fee' AND amount = -r.amount AND reference = r.round FROM $schema.ledger
         WHERE player_id = r.player_id AND sequence = ${ROUNDLESS_ENTRY} + 1) END IS TRUE`;

/** What a reconciliation reads of the wallets' transactions. */
@Injectable()
export class WalletBooksStore {
  constructor(private readonly database: Database) {}

  async withIds(ids: (string | null)[]): Promise<Map<string | null, Transaction>> {
    const wanted = ids.filter((id) => id !== null && isUuid(id));
    if (wanted.length === 0) return new Map();
    const [{ json }] = await this.database.query<{ json: string }>(sql`
      SELECT json_agg((SELECT json_build_object(${FIELDS}) FROM $schema.wallet_transactions r WHERE r.id = wanted))::text AS json
        FROM unnest(${wanted}::uuid[]) wanted`);
    return new Map(
      (JSON.parse(json) as (Transaction | null)[]).flatMap((row) => (row ? [[row.id, row]] : [])),
    );
  }

  /** Those that were stored in the period, wallet by wallet. Those whose account is missing come with any chips. */
  async *transactions({ from, to, chips, signal }: ClosedPeriod): AsyncGenerator<LinkedTransaction[]> {
    const wallets = await this.database.run((prisma) =>
      prisma.wallet.findMany({ select: { id: true }, orderBy: { id: 'asc' } }),
    );
    for (const { id } of wallets) {
      const pages = scan<{ createdAt: Date; id: string; json: string }>(this.database, {
        pageSize: PAGE_SIZE,
        signal,
        after(last) {
          const start = last
            ? sql`(created_at, id) > (${instant(last.createdAt)}, ${last.id}::uuid)`
            : from && sql`created_at >= ${instant(from)}`;
          const where = allOf(leadsWith(sql`wallet_id`, sql`${id}`), start, sql`created_at < ${instant(to)}`);
          const rows = sql`SELECT * FROM $schema.wallet_transactions WHERE ${where} ORDER BY wallet_id, created_at, id`;
          return sql`SELECT * FROM ${lazily(rows)} t`;
        },
        unindexed: [sql`${accountHolds(sql`examined.player_id`, chips)} IS NOT FALSE`],
        columns: sql`created_at AS "createdAt", id, json_build_object(${FIELDS},
          'hasEntry', ${HAS_ENTRY}, 'hasCause', ${HAS_CAUSE},
          'isItsPlayersWallet', (SELECT a.wallet_id = r.wallet_id FROM $schema.accounts a WHERE a.id = r.player_id) IS TRUE
        )::text AS json`,
      });
      for await (const page of pages) yield page.map(({ json }) => JSON.parse(json) as LinkedTransaction);
    }
  }

  /**
   * The credits and rollbacks that were pending at `moment`: those that still are, those that ended within a minute,
   * and those that took longer. One statement, since a debt may end between two.
   */
  async owed(moment: Date, chips: Chips): Promise<bigint> {
    const at = instant(moment);
    const debts = sql`
      SELECT player_id, amount FROM $schema.wallet_transactions WHERE type <> 'debit' AND created_at < ${at}`;
    const [{ owed }] = await this.database.query<{ owed: string | null }>(sql`
      SELECT sum(amount)::text AS owed FROM (
        SELECT debt.* FROM $schema.wallets w, LATERAL (
          ${debts} AND wallet_id = w.id AND state = 'pending'
          UNION ALL
          ${debts} AND wallet_id = w.id AND created_at >= ${at} - interval '1 minute'
                   AND ended_at >= ${at} AND ended_at - created_at <= interval '1 minute' OFFSET 0) debt
        UNION ALL
        SELECT player_id, amount FROM $schema.wallet_transactions
         WHERE type <> 'debit' AND ended_at - created_at > interval '1 minute'
           AND CASE WHEN ended_at > created_at THEN tstzrange(created_at, ended_at, '(]') END @> ${at}
      ) owing WHERE ${accountHolds(sql`owing.player_id`, chips)}`);
    return BigInt(owed ?? 0);
  }
}
