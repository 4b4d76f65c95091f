import { setTimeout as sleep } from 'node:timers/promises';
import type { Pool } from 'pg';
import type { Database } from './database.js';
import { Prisma } from './generated/client.js';
import { allOf, type Condition } from './sql-parts.js';

const { sql } = Prisma;

/** However few rows pass a sieve, no query looks at more, so none holds the database up or runs out of time. */
const MAX_SIFTED = 2000;
/** The longest wait for other work between two pages, as a multiple of the time that a page took. */
const PATIENCE = 3;
const MAX_WAIT_MS = 500;

export interface Scan<Row> {
  pageSize: number;
  /** An ordered SELECT, with no LIMIT, of the rows that follow `last`. */
  after(last: Row | undefined): Prisma.Sql;
  /** Conditions on the selected columns, for what no index can look up. */
  sieve?: Condition[];
}

interface Marks {
  skipped?: boolean;
  lastSifted?: boolean;
}

/** The last row looked at comes back even if it fails the sieve, to say where the next query starts. */
function sift(rows: Prisma.Sql, sieve: Condition[]): Prisma.Sql {
  return sql`
    SELECT * FROM (
      SELECT *, (${allOf(...sieve)}) IS NOT TRUE AS skipped, row_number() OVER () = ${MAX_SIFTED} AS "lastSifted"
        FROM (${rows} LIMIT ${MAX_SIFTED}) sifted
    ) marked WHERE "lastSifted" OR NOT skipped`;
}

async function giveWay(pool: Pool, pageMs: number): Promise<void> {
  const until = performance.now() + Math.min(pageMs * PATIENCE, MAX_WAIT_MS);
  while (pool.totalCount > pool.idleCount && performance.now() < until) await sleep(1);
}

/**
 * Walks any number of rows by short queries that let play go first, so that nothing holds a connection or fills
 * memory. A page may be empty, which gives its reader a chance to stop.
 */
export async function* scan<Row>(database: Database, source: Scan<Row>): AsyncGenerator<Row[]> {
  const { pageSize, sieve } = source;
  let last: (Row & Marks) | undefined;
  for (;;) {
    const started = performance.now();
    const rows = sieve?.some(Boolean) ? sift(source.after(last), sieve) : source.after(last);
    const page = await database.query<Row & Marks>(sql`${rows} LIMIT ${pageSize}`);
    const pageMs = performance.now() - started;
    last = page.at(-1);
    yield page.filter(({ skipped }) => !skipped);
    if (page.length < pageSize && !last?.lastSifted) return;
    await giveWay(database.connection.pool, pageMs);
  }
}
