import { Injectable } from '@nestjs/common';
import type { Link } from '../../core/books/chain.js';
import type { Chips } from '../../core/books/chips.js';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import { scan } from '../../store/database/scan.js';
import { slowAndUnderWayAt } from '../../store/database/slow-rounds.js';
import { allOf, instant } from '../../store/database/sql-parts.js';
import { accountHolds, CHIPS_COLUMNS, playedWith } from '../../store/database/which-chips.js';
import type { EntryType } from '../ledger/ledger.dto.js';
import type { ClosedPeriod } from './closed-period.js';

const { sql } = Prisma;
const PAGE_SIZE = 1000;
const ACCOUNTS_A_PAGE = 250;

/** A ledger entry, with what is known of its account, its round and the entry before it. */
export interface ChainedEntry {
  playerId: string;
  type: EntryType;
  roundId: string | null;
  reference: string | null;
  link: Link;
  previous: Link | null;
  accountExists: boolean;
  /** Null if there is no such round. */
  roundIn: 'ordinary play' | 'tournament' | null;
}

/** An account beside the ledger entries at the edges of a period, read at one moment. */
export interface AccountEdges {
  id: string;
  playerId: string;
  playerExists: boolean;
  balance: number;
  lastSequence: number;
  /** The last entry before the period, the last before its end, the one that follows that, and the last of all. */
  opening: Link | null;
  closing: Link | null;
  following: Link | null;
  last: Link | null;
}

const LINK = sql`ARRAY[e.sequence, e.amount, e.balance_after, $schema.epoch_ms(e.created_at)]::float8[]`;

const PLAYED_IN = sql`CASE WHEN tournament_id IS NULL THEN 'ordinary play' ELSE 'tournament' END`;

const lastEntryUpTo = (accountId: Prisma.Sql, sequence: Prisma.Sql): Prisma.Sql => sql`(
  SELECT ${LINK} FROM $schema.ledger e
   WHERE e.player_id = ${accountId} AND e.sequence <= ${sequence} ORDER BY e.sequence DESC LIMIT 1)`;

/** Most accounts need no search: they had not begun, or had finished. */
const lastSequenceBefore = (moment: Date): Prisma.Sql => sql`
  CASE WHEN r.last_entry_at < ${instant(moment)} THEN r.last_sequence
       WHEN (SELECT created_at FROM $schema.ledger WHERE player_id = r.id ORDER BY sequence LIMIT 1) >= ${instant(moment)} THEN 0
       ELSE $schema.last_entry_before(r.id, r.last_sequence, ${instant(moment)}) END`;

const fromJson = <Item>({ json }: { json: string }): Item => JSON.parse(json) as Item;

/** The readings of a reconciliation. Each walks its table in pages. */
@Injectable()
export class BooksStore {
  constructor(private readonly database: Database) {}

  /** In the order of the digest. Entries whose account is missing come with any chips. */
  async *entries({ from, to, chips, signal }: ClosedPeriod): AsyncGenerator<ChainedEntry[]> {
    const following = ({ playerId, link: [sequence, , , createdAt] }: ChainedEntry): Prisma.Sql =>
      sql`(created_at, player_id, sequence) > (${instant(createdAt)}, ${playerId}::uuid, ${sequence})`;
    const pages = scan<{ json: string }>(this.database, {
      pageSize: PAGE_SIZE,
      signal,
      after: (last) => sql`
        SELECT *, ${accountHolds(sql`ledger.player_id`, chips)} AS held FROM $schema.ledger
         WHERE ${allOf(last ? following(fromJson(last)) : from && sql`created_at >= ${instant(from)}`)}
           AND created_at < ${instant(to)}
         ORDER BY created_at, player_id, sequence`,
      unindexed: [sql`held IS NOT FALSE`],
      columns: sql`json_build_object(
        'playerId', r.player_id, 'type', r.type, 'roundId', r.round_id, 'reference', r.reference,
        'accountExists', r.held IS NOT NULL,
        'link', (SELECT ${LINK} FROM (SELECT r.*) e),
        'previous', ${lastEntryUpTo(sql`r.player_id`, sql`r.sequence - 1`)},
        'roundIn', coalesce(
          (SELECT ${PLAYED_IN} FROM $schema.rounds WHERE id = r.round_id),
          (SELECT (SELECT ${PLAYED_IN} FROM $schema.sessions WHERE id = o.session_id)
             FROM $schema.open_stakes o WHERE o.round_id = r.round_id LIMIT 1))
      )::text AS json`,
    });
    for await (const page of pages) yield page.map(fromJson<ChainedEntry>);
  }

  async *accounts({ from, to, chips, signal }: ClosedPeriod): AsyncGenerator<AccountEdges[]> {
    const pages = scan<{ json: string }>(this.database, {
      pageSize: ACCOUNTS_A_PAGE,
      signal,
      after: (last) => sql`
        SELECT * FROM $schema.accounts WHERE ${allOf(last && sql`id > ${fromJson<AccountEdges>(last).id}::uuid`)} ORDER BY id`,
      unindexed: [sql`chips = ${chips}`],
      columns: sql`(
        SELECT json_build_object(
          'id', r.id, 'playerId', r.player_id, 'balance', r.balance, 'lastSequence', r.last_sequence,
          'playerExists', (SELECT true FROM $schema.players WHERE id = r.player_id) IS NOT NULL,
          'opening', ${lastEntryUpTo(sql`r.id`, sql`edge.opening`)},
          'closing', ${lastEntryUpTo(sql`r.id`, sql`edge.closing`)},
          'following', (SELECT ${LINK} FROM $schema.ledger e
                         WHERE e.player_id = r.id AND e.sequence > edge.closing ORDER BY e.sequence LIMIT 1),
          'last', ${lastEntryUpTo(sql`r.id`, sql`2147483647`)})::text
          FROM (SELECT ${from ? lastSequenceBefore(from) : sql`0`} AS opening, ${lastSequenceBefore(to)} AS closing OFFSET 0) edge
      ) AS json`,
    });
    for await (const page of pages) yield page.map(fromJson<AccountEdges>);
  }

  /** What was staked before `moment` in rounds that were not settled by then. */
  async openStakes(moment: Date, chips: Chips): Promise<bigint> {
    const at = instant(moment);
    const [{ staked }] = await this.database.query<{ staked: string | null }>(sql`
      SELECT sum((SELECT -sum(amount) FROM $schema.ledger l
                   WHERE round_id = open.id AND amount < 0 AND created_at < ${at}
                     AND ${accountHolds(sql`l.player_id`, chips)}))::text AS staked
        FROM (SELECT round_id AS id FROM $schema.open_stakes
              UNION
              SELECT id FROM $schema.rounds
               WHERE settled_at BETWEEN ${at} AND ${at} + interval '1 minute' AND started_at < ${at}
              UNION
              SELECT id FROM $schema.rounds WHERE ${slowAndUnderWayAt(moment)}
             ) open`);
    return BigInt(staked ?? 0);
  }

  playersWithNoAccount(signal?: AbortSignal): AsyncGenerator<{ id: string }[]> {
    return scan(this.database, {
      pageSize: PAGE_SIZE,
      signal,
      after: (last) =>
        sql`SELECT id FROM $schema.players WHERE ${allOf(last && sql`id > ${last.id}::uuid`)} ORDER BY id`,
      unindexed: [
        sql`(SELECT a.player_id FROM $schema.accounts a WHERE a.id = examined.id) IS DISTINCT FROM id`,
      ],
    });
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

  /** The period's rows of `round_seats` that belong to no round of their chips and time. */
  straySeats({ from, to, chips, signal }: ClosedPeriod): AsyncGenerator<{ roundId: string }[]> {
    return scan<{ settledAt: Date; roundId: string; seat: number }>(this.database, {
      pageSize: PAGE_SIZE,
      signal,
      after(last) {
        const start = last
          ? sql`(settled_at, round_id, seat) > (${instant(last.settledAt)}, ${last.roundId}::uuid, ${last.seat})`
          : from && sql`settled_at >= ${instant(from)}`;
        return sql`
          SELECT settled_at AS "settledAt", round_id AS "roundId", seat, ${CHIPS_COLUMNS} FROM $schema.round_seats
           WHERE ${allOf(start, sql`settled_at < ${instant(to)}`)} ORDER BY settled_at, round_id, seat`;
      },
      unindexed: [
        playedWith(chips),
        sql`(SELECT r.settled_at = "settledAt" AND ${playedWith(chips, 'r')} FROM $schema.rounds r WHERE id = "roundId") IS NOT TRUE`,
      ],
    });
  }
}
