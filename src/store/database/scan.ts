import { setTimeout as sleep } from 'node:timers/promises';
import type { Pool } from 'pg';
import type { Database } from './database.js';
import { Prisma, type PrismaClient } from './generated/client.js';
import { allOf, type SqlCondition } from './sql-parts.js';

const { sql } = Prisma;

/** However few rows pass a filter, no query looks at more, so none holds the database up or runs out of time. */
export const MAX_EXAMINED = 2000;
/** The longest wait for other work between two pages, as a multiple of the time that a page took. */
const PATIENCE = 3;
const MAX_WAIT_MS = 500;

export interface Scan<Row> {
  pageSize: number;
  /** An ordered SELECT, with no LIMIT, of the rows that follow `last`. */
  after(last: Row | undefined): Prisma.Sql;
  /** Conditions on the selected columns, for what no index can look up. */
  unindexed?: SqlCondition[];
  /** Costly columns, made from each row `r` of a page. They come back in place of the selected ones. */
  columns?: Prisma.Sql;
  /** Ends the walk with its reason. */
  signal?: AbortSignal;
}

interface Marks {
  skipped?: boolean;
  lastExamined?: boolean;
}

/** The last row looked at comes back even if it fails the conditions, to say where the next query starts. */
function filtered(rows: Prisma.Sql, conditions: SqlCondition[]): Prisma.Sql {
  return sql`
    SELECT * FROM (
      SELECT *, (${allOf(...conditions)}) IS NOT TRUE AS skipped, row_number() OVER () = ${MAX_EXAMINED} AS "lastExamined"
        FROM (${rows} LIMIT ${MAX_EXAMINED}) examined
    ) marked WHERE "lastExamined" OR NOT skipped`;
}

/** Lets play go first, after a query of a long read that took `queryMs`. */
export async function giveWay(pool: Pool, queryMs: number): Promise<void> {
  const until = performance.now() + Math.min(queryMs * PATIENCE, MAX_WAIT_MS);
  while (pool.totalCount > pool.idleCount && performance.now() < until) await sleep(1);
}

/**
 * Walks any number of rows by short queries that let play go first, so that nothing holds a connection or fills
 * memory. A page may be empty, which gives its reader a chance to stop.
 */
export async function* scan<Row>(database: Database, source: Scan<Row>): AsyncGenerator<Row[]> {
  const { pageSize, unindexed = [], columns, signal } = source;
  const isFiltered = unindexed.some(Boolean);
  const marks = isFiltered ? sql`, skipped, "lastExamined"` : Prisma.empty;
  let last: (Row & Marks) | undefined;
  for (;;) {
    signal?.throwIfAborted();
    const started = performance.now();
    const rows = sql`${isFiltered ? filtered(source.after(last), unindexed) : source.after(last)} LIMIT ${pageSize}`;
    const page = await database.query<Row & Marks>(
      columns ? sql`SELECT ${columns}${marks} FROM (${rows}) r` : rows,
    );
    const pageMs = performance.now() - started;
    last = page.at(-1);
    yield page.filter(({ skipped }) => !skipped);
    if (page.length < pageSize && !last?.lastExamined) return;
    await giveWay(database.connection.pool, pageMs);
  }
}

export interface Walk<Row> {
  pageSize: number;
  /** The `take` rows that follow `last`. An index must serve its filter and its order. */
  page: (prisma: PrismaClient, last: Row | undefined, take: number) => Promise<Row[]>;
  signal?: AbortSignal;
}

/** A scan through the typed client. */
export async function* walk<Row>(
  database: Database,
  { pageSize, page, signal }: Walk<Row>,
): AsyncGenerator<Row[]> {
  for (let last: Row | undefined; ;) {
    signal?.throwIfAborted();
    const started = performance.now();
    const rows: Row[] = await database.run((prisma) => page(prisma, last, pageSize));
    const pageMs = performance.now() - started;
    last = rows.at(-1);
    yield rows;
    if (rows.length < pageSize) return;
    await giveWay(database.connection.pool, pageMs);
  }
}
