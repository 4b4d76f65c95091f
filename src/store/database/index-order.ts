// The planner goes by averages, which say nothing of one player, session or table. These hold it to the index meant.
import { Prisma } from './generated/client.js';

const { sql } = Prisma;

/**
 * An equality on the first column of an index, for a query that is also ordered by that column. A plain `=` drops
 * the column from the order, and the planner may then walk the whole of another index in search of a match.
 */
export function leadsWith(column: Prisma.Sql, value: Prisma.Sql): Prisma.Sql {
  return sql`${column} = ANY (ARRAY[${value}])`;
}

/** `leadsWith` for the typed client, which turns even a list of one into a plain `=`. */
export const leading = (value: string): { gte: string; lte: string } => ({ gte: value, lte: value });

/**
 * The rows of an ordered SELECT, fetched only as they are needed. Expecting few, the planner would fetch and sort
 * them all for each page. Under a limit that it cannot see, here none, it prefers a plan that starts at once.
 */
export function lazily(select: Prisma.Sql): Prisma.Sql {
  return sql`(WITH walk AS MATERIALIZED (${select} LIMIT (SELECT NULL::bigint)) SELECT * FROM walk)`;
}
