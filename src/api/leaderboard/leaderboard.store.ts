import { Injectable } from '@nestjs/common';
import { NIL } from 'uuid';
import type { Chips } from '../../core/books/chips.js';
import { Database } from '../../store/database/database.js';
import { type Player, Prisma } from '../../store/database/generated/client.js';
import { allOf } from '../../store/database/sql-parts.js';
import { between, ROUND_SEATS } from '../../store/database/stretch.js';
import { playedWith } from '../../store/database/which-chips.js';
import type { Measure } from './leaderboard.dto.js';
import type { Score } from './scores.js';

const { sql } = Prisma;

/**
 * What one statement looks at. Each gives a row for every player that it meets, so on a server long ones cost far
 * less in all. The embedded database holds up play for as long as one takes.
 */
const ROWS = { server: { seats: 200_000, players: 10_000 }, embedded: { seats: 4000, players: 1000 } };
/** A pool of this size has room for two stretches at once, within one caller's share. */
const ROOMY_POOL = 10;

export interface PlayerFilter {
  chips: Chips;
  brand?: string;
}

export interface SeatFilter extends PlayerFilter {
  by: Exclude<Measure, 'balance'>;
  tableId?: string;
}

/** Some players in order of id. `last` is where the next ones start, if there may be more. */
export interface Batch<Item> {
  items: Item[];
  last: string | null;
}

interface Balances extends Batch<Score> {
  walletId: string | null;
}

/** The rows of a `player_id`, `value` and `parts` travel as one text, which costs Prisma far less than they would. */
const SCORES = sql`string_agg(player_id || ' ' || value || ' ' || parts, ',')`;

function scoresIn(text: string | null): Score[] {
  return (text?.split(',') ?? []).map((line) => {
    const [playerId, value, parts] = line.split(' ');
    return { playerId, value: BigInt(value), parts: Number(parts) };
  });
}

/** Times are in milliseconds, and a period's end is exclusive. */
@Injectable()
export class LeaderboardStore {
  constructor(private readonly database: Database) {}

  private get rows(): { seats: number; players: number } {
    return this.database.connection.embedded ? ROWS.embedded : ROWS.server;
  }

  /** From the first round of any chips, to just after the latest that can be there. */
  async history(): Promise<{ from: number; to: number }> {
    const [{ first, now }] = await this.database.query<{ first: number | null; now: number }>(sql`
      SELECT $schema.epoch_ms((SELECT min(settled_at) FROM $schema.round_seats)) AS first,
             $schema.epoch_ms($schema.service_time()) AS now`);
    return { from: first ?? now, to: now + 1 };
  }

  /** Adds up the rounds from `start` towards `goal`, which may be earlier, as far as one step gets. */
  async scoresTowards(
    filter: SeatFilter,
    start: number,
    goal: number,
  ): Promise<{ scores: Score[]; reached: number }> {
    const isRoomy = this.database.connection.pool.options.max >= ROOMY_POOL;
    const middle = await this.endOfStretch(start, goal);
    const reached = isRoomy && middle !== goal ? await this.endOfStretch(middle, goal) : middle;
    const halves = await Promise.all([
      this.addUp(filter, start, middle),
      this.addUp(filter, middle, reached),
    ]);
    return { scores: halves.flat(), reached };
  }

  /** A round's seats share their time, so no round is in two stretches. */
  private async endOfStretch(start: number, goal: number): Promise<number> {
    const isForward = start < goal;
    // An offset that it can see may lead the planner to sort all the rest of the period.
    const [{ last }] = await this.database.query<{ last: number | null }>(sql`
      SELECT $schema.epoch_ms((
        SELECT settled_at FROM $schema.round_seats WHERE ${settledBetween(start, goal)}
         ORDER BY settled_at ${isForward ? sql`ASC` : sql`DESC`} OFFSET (SELECT ${this.rows.seats}::integer) LIMIT 1)) AS last`);
    if (last === null) return goal;
    return isForward ? last + 1 : last;
  }

  private async addUp(
    { by, chips, brand, tableId }: SeatFilter,
    one: number,
    other: number,
  ): Promise<Score[]> {
    if (one === other) return [];
    const counts = allOf(
      playedWith(chips),
      sql`NOT stacked`,
      brand && sql`brand = ${brand}`,
      tableId && sql`table_id = ${tableId}`,
    );
    // The planner cannot see into coalesce. With no statistics it would expect a handful, and sort instead of hashing.
    const seats = sql`$schema.round_seats WHERE ${settledBetween(one, other)} AND coalesce(${counts}, false)`;
    // Under a limit that it cannot see, here none, it takes the index. That sums a quarter faster than its own scan.
    const alongIndex = sql`(SELECT player_id, wagered, payout FROM ${seats} ORDER BY settled_at LIMIT (SELECT NULL::bigint)) s`;
    const values = {
      net: sql`sum(payout - wagered) AS value FROM ${alongIndex}`,
      wagered: sql`sum(wagered) AS value FROM ${alongIndex}`,
      // Nearly the order in which they are stored, so it sorts faster than for count(DISTINCT round_id).
      rounds: sql`count(*) AS value FROM (
        SELECT DISTINCT settled_at, round_id, player_id FROM ${seats} ORDER BY settled_at, round_id, player_id) played`,
    };
    const [{ scores }] = await this.database.query<{ scores: string | null }>(sql`
      SELECT ${SCORES} AS scores FROM (SELECT player_id, count(*) AS parts, ${values[by]} GROUP BY player_id) sums`);
    return scoresIn(scores);
  }

  /** Of the main accounts. `walletId` names a wallet that holds the money of any of these players but the erased. */
  async balances({ chips, brand }: PlayerFilter, after: string = NIL): Promise<Balances> {
    const size = this.rows.players;
    // With no statistics, a join would be planned as a loop within a loop.
    const holder = (column: Prisma.Sql): Prisma.Sql =>
      sql`(SELECT ${column} FROM $schema.players p WHERE p.id = a.player_id)`;
    const counts = allOf(sql`id = player_id AND chips = ${chips}`, brand && holder(sql`brand = ${brand}`));
    const [{ scores, ...rest }] = await this.database.query<
      Omit<Balances, 'items'> & { scores: string | null }
    >(sql`
      SELECT ${SCORES} FILTER (WHERE ${counts}) AS scores,
             min(wallet_id) FILTER (WHERE wallet_id IS NOT NULL AND ${counts} AND ${holder(sql`erased_at IS NULL`)}) AS "walletId",
             CASE WHEN count(*) = ${size} THEN max(id::text COLLATE "C") END AS last
        FROM (SELECT id, player_id, chips, wallet_id, balance AS value, 1 AS parts FROM $schema.accounts
               WHERE id > ${after}::uuid ORDER BY id LIMIT (SELECT ${size}::integer)) a`);
    return { items: scoresIn(scores), ...rest };
  }

  async erasedIds(after: string = NIL): Promise<Batch<string>> {
    const size = this.rows.players;
    const [{ ids }] = await this.database.query<{ ids: string | null }>(sql`
      SELECT string_agg(id::text, ',' ORDER BY id) AS ids
        FROM (SELECT id FROM $schema.players WHERE erased_at IS NOT NULL AND id > ${after}::uuid
               ORDER BY id LIMIT ${size}) erased`);
    const items = ids?.split(',') ?? [];
    return { items, last: items[size - 1] ?? null };
  }

  /** But for the erased. */
  players(ids: string[]): Promise<Pick<Player, 'id' | 'name' | 'externalId'>[]> {
    return this.database.run((prisma) =>
      prisma.player.findMany({
        where: { id: { in: ids }, erasedAt: null },
        select: { id: true, name: true, externalId: true },
      }),
    );
  }

  async currencyOfTable(id: string): Promise<string | undefined> {
    const table = await this.database.run((prisma) =>
      prisma.table.findUnique({ where: { id }, select: { currency: true } }),
    );
    return table?.currency ?? undefined;
  }
}

function settledBetween(one: number, other: number): Prisma.Sql {
  return between(ROUND_SEATS, Math.min(one, other), Math.max(one, other));
}
