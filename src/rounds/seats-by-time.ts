import { Prisma } from '../database/generated/client.js';
import { lazily, leadsWith } from '../database/index-order.js';
import { allOf, instant } from '../database/sql-parts.js';

const { sql } = Prisma;
/** What `round_seats_period_idx` keeps of a player's id. */
const PLAYER_HASH = sql`uuid_hash_extended(player_id, 0)`;

export interface TimeWalk {
  from?: Date;
  to?: Date;
  newestFirst?: boolean;
  /** The round that the walk goes on from. */
  last?: { id: string; settledAt: string | Date };
}

/** The conditions of a walk through a period, by `settled_at` and then by the column `id`. */
export function settledWithin({ from, to, newestFirst, last }: TimeWalk, id: Prisma.Sql): Prisma.Sql {
  const [start, end] = [from && sql`settled_at >= ${instant(from)}`, to && sql`settled_at < ${instant(to)}`];
  if (!last) return allOf(start, end);
  const at = new Date(last.settledAt);
  const key = sql`(${instant(at)}, ${last.id}::uuid)`;
  // A page's cursor replaces the bound on its side: given both, PostgreSQL may start every scan at the bound.
  if (!newestFirst) return allOf(sql`(settled_at, ${id}) > ${key}`, end);
  return allOf(start, to && at >= to ? end : sql`(settled_at, ${id}) < ${key}`);
}

/**
 * A row for each of a player's rounds, in the order of their settlement, with `sums` over its seats. Ids might share
 * a hash, so the reader must check `player_id`.
 */
export function seatsByTime(playerId: string, walk: TimeWalk, ...sums: Prisma.Sql[]): Prisma.Sql {
  const direction = walk.newestFirst ? sql`DESC` : sql`ASC`;
  const key = [PLAYER_HASH, sql`settled_at`, sql`round_id`, sql`player_id`];
  return lazily(sql`
    SELECT ${Prisma.join([...key.slice(1), ...sums])} FROM $schema.round_seats
     WHERE ${leadsWith(PLAYER_HASH, sql`uuid_hash_extended(${playerId}::uuid, 0)`)}
       AND ${settledWithin(walk, sql`round_id`)}
     GROUP BY ${Prisma.join(key)} ORDER BY ${Prisma.join(key.map((part) => sql`${part} ${direction}`))}`);
}
