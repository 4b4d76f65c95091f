import { Injectable } from '@nestjs/common';
import type { TableSums } from '../../core/analysis/returns-tally.js';
import { DAY_MS } from '../../core/books/durations.js';
import { SIDE_BET_TYPES } from '../../core/engine/side-bets.js';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import { giveWay } from '../../store/database/scan.js';
import { allOf } from '../../store/database/sql-parts.js';
import { between, firstStretch, ROUND_SEATS } from '../../store/database/stretch.js';
import { playedWith } from '../../store/database/which-chips.js';
import type { ClosedPeriod } from './closed-period.js';

const { sql } = Prisma;

export interface SeatFilter {
  tableId?: string;
  playerId?: string;
}

/** Over rounds with a `bet` and a `net`. One round's amounts are exact as floats, which add up faster. */
const SUMS = sql`
  count(*)::integer AS rounds, sum(bet::bigint)::bigint AS bet, sum(net::bigint)::bigint AS net,
  sum(bet * bet) AS "betSquares", sum(net * net) AS "netSquares", sum(bet * net) AS products`;

const SOUND_SIDE_BETS = `strict $[*] ? (@.type like_regex "^(${SIDE_BET_TYPES.join('|')})$" && @.amount > 0 && @.payout >= 0)`;

/** A damaged seat is left out, and the reconciliation names it. */
const READABLE = sql`table_id IN (SELECT id FROM $schema.tables) AND (side_bets IS NULL OR
  jsonb_path_query_array(side_bets, ${SOUND_SIDE_BETS}::text::jsonpath, '{}', true) = side_bets)`;

@Injectable()
export class ReturnsStore {
  constructor(private readonly database: Database) {}

  /** Adds up the period's unstacked rounds in stretches that are short and lie within one day, oldest first. */
  async *sums(
    period: ClosedPeriod,
    { tableId, playerId }: SeatFilter,
  ): AsyncGenerator<{ day: string; rows: TableSums[] }> {
    const end = period.to.getTime();
    for (let from = period.from?.getTime() ?? 0; from < end;) {
      period.signal?.throwIfAborted();
      const started = performance.now();
      const stretch = await firstStretch(this.database, ROUND_SEATS, from, end);
      if (!stretch) return;
      const { first } = stretch;
      const to = Math.min(stretch.end, first - (first % DAY_MS) + DAY_MS);
      const seats = allOf(
        between(ROUND_SEATS, first, to),
        playedWith(period.chips),
        sql`NOT stacked`,
        READABLE,
        tableId && sql`table_id = ${tableId}`,
        playerId && sql`player_id = ${playerId}::uuid`,
      );
      yield { day: new Date(first).toISOString().slice(0, 10), rows: await this.addUp(seats) };
      from = to;
      await giveWay(this.database.connection.pool, performance.now() - started);
    }
  }

  /** Side bets come in the order in which each was first staked. */
  private addUp(seats: Prisma.Sql): Promise<TableSums[]> {
    return this.database.query<TableSums>(sql`
      SELECT "tableId", NULL AS "sideBet", ${SUMS},
             sum(wagered::bigint)::bigint AS wagered, sum(paid::bigint)::bigint AS paid, NULL::float8[] AS first
        FROM (SELECT min(table_id) AS "tableId", sum(bet::float8) AS bet, sum(wagered::float8) AS wagered,
                     sum(payout::float8) AS paid,
                     sum((payout - wagered)::float8 - CASE WHEN side_bets IS NULL THEN 0 ELSE (
                       SELECT sum((side->'payout')::float8 - (side->'amount')::float8)
                         FROM jsonb_array_elements(side_bets) side) END) AS net
                FROM $schema.round_seats WHERE ${seats} GROUP BY settled_at, round_id) rounds
       GROUP BY 1
       UNION ALL
      SELECT "tableId", type, ${SUMS}, 0, 0, min(first)
        FROM (SELECT table_id AS "tableId", side->>'type' AS type, sum((side->'amount')::float8) AS bet,
                     sum((side->'payout')::float8 - (side->'amount')::float8) AS net,
                     min(ARRAY[$schema.epoch_ms(settled_at), seat, place]) AS first
                FROM $schema.round_seats, jsonb_array_elements(side_bets) WITH ORDINALITY AS bets (side, place)
               WHERE ${seats} AND side_bets IS NOT NULL GROUP BY round_id, 1, 2) rounds
       GROUP BY 1, 2
       ORDER BY first`);
  }
}
