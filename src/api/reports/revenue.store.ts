import { Injectable } from '@nestjs/common';
import { chipsNamed, NO_CURRENCY, PLAY_CHIPS } from '../../core/books/chips.js';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import { giveWay } from '../../store/database/scan.js';
import { allOf } from '../../store/database/sql-parts.js';
import { between, firstStretch, ROUND_SEATS, type TimedRows } from '../../store/database/stretch.js';
import { playedWith } from '../../store/database/which-chips.js';
import { OF_TOURNAMENT, tournamentIdIn } from './tournament-entries.sql.js';

const { sql } = Prisma;

export const AMOUNTS = ['wagered', 'paid', 'entryFees', 'prizes', 'refunds'] as const;

export interface RevenueFilter {
  currency?: string;
  brand?: string;
  tableId?: string;
}

/** One currency, brand and table, in one stretch of time. The amounts are digits, since they can pass 2^53. */
export interface RevenueSums extends Partial<Record<(typeof AMOUNTS)[number], string | null>> {
  currency: string | null;
  brand: string | null;
  tableId: string;
  rounds: number;
  /** Each row's, as 16 bytes, all in base64. A list of distinct UUIDs takes the database 1.7 times as long. */
  playerIds: string;
}

/** Rows, and how to add up those that `within` takes. */
interface Source extends TimedRows {
  sums(within: Prisma.Sql, filter: RevenueFilter): Prisma.Sql;
}

const PLAYER_IDS = sql`encode(string_agg(uuid_send(player_id), ''), 'base64') AS "playerIds"`;

const SEATS: Source = {
  ...ROUND_SEATS,
  sums(within, { currency, brand, tableId }) {
    const seats = allOf(
      within,
      playedWith(currency ? chipsNamed(currency) : 'any-live'),
      brand && sql`brand = ${brand}`,
      tableId && sql`table_id = ${tableId}`,
    );
    return sql`
      SELECT currency COLLATE "C", brand COLLATE "C", table_id COLLATE "C" AS "tableId", ${PLAYER_IDS},
             count(DISTINCT round_id) AS rounds, sum(wagered)::text AS wagered, sum(payout)::text AS paid
        FROM $schema.round_seats WHERE ${seats} GROUP BY 1, 2, 3`;
  },
};

const sumOf = (type: string): Prisma.Sql => sql`abs(sum(amount) FILTER (WHERE type = ${type}))::text`;

/** A tournament's entrants all have its chips, and may be of any brand. */
const FEES_AND_PRIZES: Source = {
  rows: sql`(SELECT * FROM $schema.ledger WHERE ${OF_TOURNAMENT}) booked`,
  time: sql`created_at`,
  sums(within, { currency, brand, tableId }) {
    const wanted = allOf(
      currency ? sql`t.chips = ${chipsNamed(currency)}` : sql`t.chips <> ${PLAY_CHIPS}`,
      brand && sql`sums.brand = ${brand}`,
      tableId && sql`t.table_id = ${tableId}`,
    );
    return sql`
      SELECT sums.*, nullif(t.chips, ${chipsNamed(NO_CURRENCY)}) AS currency, t.table_id AS "tableId", 0 AS rounds
        FROM (SELECT reference, (SELECT brand FROM $schema.players WHERE id = player_id), ${PLAYER_IDS},
                     ${sumOf('entry-fee')} AS "entryFees", ${sumOf('prize')} AS prizes, ${sumOf('refund')} AS refunds
                FROM ${this.rows} WHERE ${within} GROUP BY 1, 2) sums,
             LATERAL (SELECT * FROM $schema.tournaments WHERE id = ${tournamentIdIn(sql`reference`)} LIMIT 1) t
       WHERE ${wanted}`;
  },
};

const SOURCES = [SEATS, FEES_AND_PRIZES];

/** Times are in milliseconds, and `to` is exclusive. */
@Injectable()
export class RevenueStore {
  constructor(private readonly database: Database) {}

  /** The first and the last time of a round or a tournament's ledger entry, of any chips, if there is one. */
  async extent(from: number, to: number): Promise<{ first: number; last: number } | undefined> {
    const extents = SOURCES.map(
      (source) => sql`
        SELECT min(${source.time}) AS first, max(${source.time}) AS last
          FROM ${source.rows} WHERE ${between(source, from, to)}`,
    );
    const [{ first, last }] = await this.database.query<{ first: number | null; last: number }>(sql`
      SELECT $schema.epoch_ms(min(first)) AS first, $schema.epoch_ms(max(last)) AS last
        FROM (${Prisma.join(extents, ' UNION ALL ')}) extents`);
    return first === null ? undefined : { first, last };
  }

  /** Adds up live play in short stretches. */
  async *sums(
    from: number,
    to: number,
    filter: RevenueFilter,
    signal: AbortSignal,
  ): AsyncGenerator<RevenueSums[]> {
    for (const source of SOURCES) {
      for (let start = from; start < to;) {
        signal.throwIfAborted();
        const started = performance.now();
        const stretch = await firstStretch(this.database, source, start, to);
        if (!stretch) break;
        const [{ json }] = await this.database.query<{ json: string }>(sql`
          SELECT coalesce(json_agg(sums), '[]')::text AS json
            FROM (${source.sums(between(source, start, stretch.end), filter)}) sums`);
        yield JSON.parse(json) as RevenueSums[];
        start = stretch.end;
        await giveWay(this.database.connection.pool, performance.now() - started);
      }
    }
  }
}
