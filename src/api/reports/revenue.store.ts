import { Injectable } from '@nestjs/common';
import { chipsNamed } from '../../core/books/chips.js';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import { giveWay } from '../../store/database/scan.js';
import { allOf, instant } from '../../store/database/sql-parts.js';
import { playedWith } from '../../store/database/which-chips.js';

const { sql } = Prisma;
const SEATS_A_QUERY = 10_000;

export interface RevenueFilter {
  currency?: string;
  brand?: string;
  tableId?: string;
}

/** One currency, brand and table, in one stretch of time. The amounts are digits, since they can pass 2^53. */
export interface RevenueSums {
  currency: string | null;
  brand: string | null;
  tableId: string;
  rounds: number;
  /** Each seat's, as 16 bytes, all in base64. A list of distinct UUIDs takes the database 1.7 times as long. */
  playerIds: string;
  wagered: string;
  paid: string;
}

/** Times are in milliseconds, and `to` is exclusive. */
@Injectable()
export class RevenueStore {
  constructor(private readonly database: Database) {}

  /** When the first and the last round of any chips were settled, if there is one. */
  async extent(from: number, to: number): Promise<{ first: number; last: number } | undefined> {
    const [{ first, last }] = await this.database.query<{ first: number | null; last: number }>(sql`
      SELECT $schema.epoch_ms(min(settled_at)) AS first, $schema.epoch_ms(max(settled_at)) AS last
        FROM $schema.round_seats WHERE settled_at >= ${instant(from)} AND settled_at < ${instant(to)}`);
    return first === null ? undefined : { first, last };
  }

  /** Adds up live rounds in short stretches. A round's seats share their time, so no round is in two. */
  async *sums(
    from: number,
    to: number,
    filter: RevenueFilter,
    signal: AbortSignal,
  ): AsyncGenerator<RevenueSums[]> {
    for (let start = from; start < to;) {
      signal.throwIfAborted();
      const started = performance.now();
      const end = await this.endOfStretch(start, to);
      yield await this.addUp(start, end, filter);
      start = end;
      await giveWay(this.database.connection.pool, performance.now() - started);
    }
  }

  private async endOfStretch(from: number, to: number): Promise<number> {
    const [{ last }] = await this.database.query<{ last: number | null }>(sql`
      SELECT $schema.epoch_ms((
        SELECT settled_at FROM $schema.round_seats WHERE settled_at >= ${instant(from)}
         ORDER BY settled_at OFFSET ${SEATS_A_QUERY} LIMIT 1)) AS last`);
    return Math.min((last ?? to) + 1, to);
  }

  private async addUp(
    from: number,
    to: number,
    { currency, brand, tableId }: RevenueFilter,
  ): Promise<RevenueSums[]> {
    const seats = allOf(
      sql`settled_at >= ${instant(from)} AND settled_at < ${instant(to)} AND NOT sandbox`,
      currency && playedWith(chipsNamed(currency)),
      brand && sql`brand = ${brand}`,
      tableId && sql`table_id = ${tableId}`,
    );
    const [{ json }] = await this.database.query<{ json: string }>(sql`
      SELECT coalesce(json_agg(sums), '[]')::text AS json
        FROM (SELECT currency COLLATE "C", brand COLLATE "C", table_id COLLATE "C" AS "tableId",
                     count(DISTINCT round_id) AS rounds, sum(wagered)::text AS wagered, sum(payout)::text AS paid,
                     encode(string_agg(uuid_send(player_id), ''), 'base64') AS "playerIds"
                FROM $schema.round_seats WHERE ${seats} GROUP BY 1, 2, 3) sums`);
    return JSON.parse(json) as RevenueSums[];
  }
}
