import type { Database } from './database.js';
import { Prisma } from './generated/client.js';
import { instant } from './sql-parts.js';

const { sql } = Prisma;
const ROWS_A_STRETCH = 10_000;

/** Rows that an index has in order of time. */
export interface TimedRows {
  rows: Prisma.Sql;
  time: Prisma.Sql;
}

/** A round's seats share their time, so no round is in two stretches. */
export const ROUND_SEATS: TimedRows = { rows: sql`$schema.round_seats`, time: sql`settled_at` };

/** The condition that a row is in a span of milliseconds. `to` is exclusive. */
export const between = ({ time }: TimedRows, from: number, to: number): Prisma.Sql =>
  sql`${time} >= ${instant(from)} AND ${time} < ${instant(to)}`;

/** The first span of a period that has rows, and few enough for one short query. Null if the period has none. */
export async function firstStretch(
  database: Database,
  { rows, time }: TimedRows,
  from: number,
  to: number,
): Promise<{ first: number; end: number } | null> {
  const timeAt = (offset: number): Prisma.Sql => sql`$schema.epoch_ms((
    SELECT ${time} FROM ${rows} WHERE ${time} >= ${instant(from)} ORDER BY ${time} OFFSET ${offset} LIMIT 1))`;
  const [{ first, last }] = await database.query<{ first: number | null; last: number | null }>(
    sql`SELECT ${timeAt(0)} AS first, ${timeAt(ROWS_A_STRETCH)} AS last`,
  );
  return first === null || first >= to ? null : { first, end: Math.min((last ?? to) + 1, to) };
}
