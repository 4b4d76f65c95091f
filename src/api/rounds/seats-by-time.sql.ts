import { MAX, NIL } from 'uuid';
import { Prisma } from '../../store/database/generated/client.js';
import { lazily, leadsWith } from '../../store/database/index-order.js';
import { allOf, instant } from '../../store/database/sql-parts.js';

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

/** The conditions of a walk through a period. `beyond` compares a row with `last`, whose time it is given. */
export function settledWithin(
  { from, to, newestFirst, last }: TimeWalk,
  beyond: (at: Prisma.Sql) => Prisma.Sql,
): Prisma.Sql {
  const [start, end] = [from && sql`settled_at >= ${instant(from)}`, to && sql`settled_at < ${instant(to)}`];
  if (!last) return allOf(start, end);
  const at = new Date(last.settledAt);
  // A page's cursor replaces the bound on its side: given both, PostgreSQL may start every scan at the bound.
  if (!newestFirst) return allOf(beyond(instant(at)), end);
  return allOf(start, to && at >= to ? end : beyond(instant(at)));
}

/**
 * A row for each of a player's rounds, with `sums` over its seats, by `settled_at` and `round_id`. The player's index
 * gives the moments and the primary key the rounds of each, so that nothing has to be sorted.
 */
export function seatsByTime(playerId: string, walk: TimeWalk, ...sums: Prisma.Sql[]): Prisma.Sql {
  const { newestFirst, last } = walk;
  const [direction, beyond, firstId] = newestFirst ? [sql`DESC`, sql`<`, MAX] : [sql`ASC`, sql`>`, NIL];
  const moments = lazily(sql`
    SELECT DISTINCT ON (${PLAYER_HASH}, settled_at) settled_at FROM $schema.round_seats
     WHERE ${leadsWith(PLAYER_HASH, sql`uuid_hash_extended(${playerId}::uuid, 0)`)}
       AND ${settledWithin(walk, (at) => sql`settled_at ${beyond}= ${at}`)}
     ORDER BY ${PLAYER_HASH} ${direction}, settled_at ${direction}`);
  const where = allOf(
    sql`settled_at = moment.settled_at`,
    last &&
      sql`round_id ${beyond} CASE moment.settled_at WHEN ${instant(new Date(last.settledAt))}
                                  THEN ${last.id}::uuid ELSE ${firstId}::uuid END`,
    // Put so, it cannot lead the planner to the index of all the player's seats.
    sql`(player_id = ${playerId}::uuid) IS TRUE`,
  );
  const rounds = lazily(sql`
    SELECT ${Prisma.join([sql`round_id`, ...sums])} FROM $schema.round_seats
     WHERE ${where} GROUP BY round_id ORDER BY round_id ${direction}`);
  return sql`(SELECT * FROM ${moments} moment, LATERAL ${rounds} rounds)`;
}
