import { Prisma } from './generated/client.js';

/** Walks any number of rows by short queries, so that nothing holds a connection or fills memory. */
export async function* inPages<Row>(
  pageSize: number,
  fetchAfter: (last: Row | undefined, pageSize: number) => Promise<Row[]>,
): AsyncGenerator<Row[]> {
  let page: Row[] = [];
  do {
    page = await fetchAfter(page.at(-1), pageSize);
    if (page.length > 0) yield page;
  } while (page.length === pageSize);
}

/** The conditions that apply, joined by AND. */
export function allOf(...conditions: (Prisma.Sql | false | '' | null | undefined)[]): Prisma.Sql {
  const applying = conditions.filter((condition): condition is Prisma.Sql => Boolean(condition));
  return applying.length > 0 ? Prisma.join(applying, ' AND ') : Prisma.sql`true`;
}

/** A time as a parameter that means the same in any time zone. */
export function instant(time: Date | number): Prisma.Sql {
  return Prisma.sql`${new Date(time).toISOString()}::text::timestamptz`;
}
