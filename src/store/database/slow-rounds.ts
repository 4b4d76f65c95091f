import { Prisma } from './generated/client.js';
import { instant } from './sql-parts.js';

const { sql } = Prisma;

/** A round that took longer is slow, and is in `rounds_slow_idx`. Any other lies this near to each of its moments. */
export const QUICK_MS = 60_000;

/** The slow rounds that began before `moment` and were not settled before it. Spelt as their index has it. */
export const slowAndUnderWayAt = (moment: Date): Prisma.Sql =>
  sql`settled_at - started_at > interval '1 minute' AND tstzrange(started_at, settled_at, '(]') @> ${instant(moment)}`;
