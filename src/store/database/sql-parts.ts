import { Prisma } from './generated/client.js';

/** A condition, or nothing where a filter was left out. */
export type SqlCondition = Prisma.Sql | false | '' | null | undefined;

/** The conditions that apply, joined by AND. */
export function allOf(...conditions: SqlCondition[]): Prisma.Sql {
  const applying = conditions.filter((condition): condition is Prisma.Sql => Boolean(condition));
  return applying.length > 0 ? Prisma.join(applying, ' AND ') : Prisma.sql`true`;
}

/** A time as a parameter that means the same in any time zone. */
export function instant(time: Date | number): Prisma.Sql {
  return Prisma.sql`${new Date(time).toISOString()}::text::timestamptz`;
}

/** For a FROM clause. It gives `now`, read once, so that all the times in a statement agree. */
export const CLOCK = Prisma.sql`$schema.service_time() now`;
