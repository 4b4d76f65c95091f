import { Injectable } from '@nestjs/common';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import { scan } from '../../store/database/scan.js';
import { allOf, instant } from '../../store/database/sql-parts.js';
import type { EntryType } from '../ledger/ledger.dto.js';
import type { ClosedPeriod } from './period.js';

const { sql } = Prisma;
const PAGE_SIZE = 1000;
const WALLETS_A_PAGE = 250;

/** What chains an entry to the one before. */
export type Link = [sequence: number, amount: number, balanceAfter: number, createdAt: number];

/** A ledger entry, with what is known of its player, its round and the entry before it. */
export interface ChainedEntry {
  playerId: string;
  type: EntryType;
  roundId: string | null;
  reference: string | null;
  link: Link;
  previous: Link | null;
  /** Null if the player is missing. */
  sandbox: boolean | null;
  roundExists: boolean;
}

/** A player's row beside the ledger entries at the edges of a period, read at one moment. */
export interface WalletEdges {
  id: string;
  balance: number;
  lastSequence: number;
  /** The last entry before the period, the last before its end, the one that follows that, and the last of all. */
  opening: Link | null;
  closing: Link | null;
  following: Link | null;
  last: Link | null;
}

const LINK = sql`ARRAY[e.sequence, e.amount, e.balance_after, $schema.epoch_ms(e.created_at)]::float8[]`;

const lastEntryUpTo = (playerId: Prisma.Sql, sequence: Prisma.Sql): Prisma.Sql => sql`(
  SELECT ${LINK} FROM $schema.ledger e
   WHERE e.player_id = ${playerId} AND e.sequence <= ${sequence} ORDER BY e.sequence DESC LIMIT 1)`;

/** Most players need no search: they had not begun, or had finished. */
const lastSequenceBefore = (moment: Date): Prisma.Sql => sql`
  CASE WHEN r.last_entry_at < ${instant(moment)} THEN r.last_sequence
       WHEN (SELECT created_at FROM $schema.ledger WHERE player_id = r.id ORDER BY sequence LIMIT 1) >= ${instant(moment)} THEN 0
       ELSE $schema.last_entry_before(r.id, r.last_sequence, ${instant(moment)}) END`;

const fromJson = <Item>({ json }: { json: string }): Item => JSON.parse(json) as Item;

/** The readings of a reconciliation. Each walks its table in pages. */
@Injectable()
export class BooksStore {
  constructor(private readonly database: Database) {}

  /** In the order of the digest. Entries whose player is missing count as both kinds. */
  async *entries({ from, to, sandbox, signal }: ClosedPeriod): AsyncGenerator<ChainedEntry[]> {
    const following = ({ playerId, link: [sequence, , , createdAt] }: ChainedEntry): Prisma.Sql =>
      sql`(created_at, player_id, sequence) > (${instant(createdAt)}, ${playerId}::uuid, ${sequence})`;
    const pages = scan<{ json: string }>(this.database, {
      pageSize: PAGE_SIZE,
      signal,
      after: (last) => sql`
        SELECT *, (SELECT chips = 'sandbox' FROM $schema.accounts WHERE id = ledger.player_id) AS sandbox FROM $schema.ledger
         WHERE ${allOf(last ? following(fromJson(last)) : from && sql`created_at >= ${instant(from)}`)}
           AND created_at < ${instant(to)}
         ORDER BY created_at, player_id, sequence`,
      unindexed: [sql`sandbox IS DISTINCT FROM ${!sandbox}`],
      columns: sql`json_build_object(
        'playerId', r.player_id, 'type', r.type, 'roundId', r.round_id, 'reference', r.reference, 'sandbox', r.sandbox,
        'link', (SELECT ${LINK} FROM (SELECT r.*) e),
        'previous', ${lastEntryUpTo(sql`r.player_id`, sql`r.sequence - 1`)},
        'roundExists', coalesce((SELECT true FROM $schema.rounds WHERE id = r.round_id),
                                (SELECT true FROM $schema.open_stakes WHERE round_id = r.round_id LIMIT 1), false)
      )::text AS json`,
    });
    for await (const page of pages) yield page.map(fromJson<ChainedEntry>);
  }

  async *wallets({ from, to, sandbox, signal }: ClosedPeriod): AsyncGenerator<WalletEdges[]> {
    const pages = scan<{ json: string }>(this.database, {
      pageSize: WALLETS_A_PAGE,
      signal,
      after: (last) => sql`
        SELECT *, chips = 'sandbox' AS sandbox FROM $schema.accounts WHERE ${allOf(last && sql`id > ${fromJson<WalletEdges>(last).id}::uuid`)} ORDER BY id`,
      unindexed: [sql`sandbox = ${sandbox}`],
      columns: sql`(
        SELECT json_build_object(
          'id', r.id, 'balance', r.balance, 'lastSequence', r.last_sequence,
          'opening', ${lastEntryUpTo(sql`r.id`, sql`edge.opening`)},
          'closing', ${lastEntryUpTo(sql`r.id`, sql`edge.closing`)},
          'following', (SELECT ${LINK} FROM $schema.ledger e
                         WHERE e.player_id = r.id AND e.sequence > edge.closing ORDER BY e.sequence LIMIT 1),
          'last', ${lastEntryUpTo(sql`r.id`, sql`2147483647`)})::text
          FROM (SELECT ${from ? lastSequenceBefore(from) : sql`0`} AS opening, ${lastSequenceBefore(to)} AS closing OFFSET 0) edge
      ) AS json`,
    });
    for await (const page of pages) yield page.map(fromJson<WalletEdges>);
  }

  /** What was staked before `moment` in rounds that were not settled by then. */
  async openStakes(moment: Date, sandbox: boolean): Promise<bigint> {
    const at = instant(moment);
    const [{ staked }] = await this.database.query<{ staked: string | null }>(sql`
      SELECT sum((SELECT -sum(amount) FROM $schema.ledger l
                   WHERE round_id = open.id AND amount < 0 AND created_at < ${at}
                     AND (SELECT chips = 'sandbox' FROM $schema.accounts WHERE id = l.player_id) = ${sandbox}))::text AS staked
        FROM (SELECT round_id AS id FROM $schema.open_stakes
              UNION
              SELECT id FROM $schema.rounds
               WHERE settled_at BETWEEN ${at} AND ${at} + interval '1 minute' AND started_at < ${at}
              UNION
              SELECT id FROM $schema.rounds
               WHERE settled_at - started_at > interval '1 minute' AND tstzrange(started_at, settled_at, '(]') @> ${at}
             ) open`);
    return BigInt(staked ?? 0);
  }

  /** The players that the operator log names under `action`, and that are gone. */
  missingPlayers(action: string, signal?: AbortSignal): AsyncGenerator<{ id: string; subjectId: string }[]> {
    return scan(this.database, {
      pageSize: PAGE_SIZE,
      signal,
      after: (last) => sql`
        SELECT id, subject_id AS "subjectId" FROM $schema.operator_log
         WHERE ${allOf(sql`action = ${action}`, last && sql`id > ${last.id}::uuid`)} ORDER BY id`,
      unindexed: [sql`(SELECT true FROM $schema.players p WHERE p.id = "subjectId"::uuid) IS NULL`],
    });
  }

  /** The period's rows of `round_seats` that belong to no round of their kind and time. */
  straySeats({ from, to, sandbox, signal }: ClosedPeriod): AsyncGenerator<{ roundId: string }[]> {
    return scan<{ settledAt: Date; roundId: string; seat: number }>(this.database, {
      pageSize: PAGE_SIZE,
      signal,
      after(last) {
        const start = last
          ? sql`(settled_at, round_id, seat) > (${instant(last.settledAt)}, ${last.roundId}::uuid, ${last.seat})`
          : from && sql`settled_at >= ${instant(from)}`;
        return sql`
          SELECT settled_at AS "settledAt", round_id AS "roundId", seat, sandbox FROM $schema.round_seats
           WHERE ${allOf(start, sql`settled_at < ${instant(to)}`)} ORDER BY settled_at, round_id, seat`;
      },
      unindexed: [
        sql`sandbox = ${sandbox}`,
        sql`(SELECT r.settled_at = "settledAt" AND r.sandbox = ${sandbox} FROM $schema.rounds r WHERE id = "roundId") IS NOT TRUE`,
      ],
    });
  }
}
