import { Prisma } from '../../store/database/generated/client.js';

const { sql } = Prisma;

/** A round's id opens with the millisecond in which it began, so ids are the index of those times. */
export function leastIdAt(time: Date | undefined): Prisma.Sql {
  const milliseconds = Math.max(0, time?.getTime() ?? 0);
  return sql`${milliseconds.toString(16).padStart(12, '0').padEnd(32, '0')}::text::uuid`;
}
