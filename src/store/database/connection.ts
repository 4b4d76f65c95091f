import type pg from 'pg';

/** A pool, with what is needed to describe and release whatever is behind it. */
export interface Connection {
  pool: pg.Pool;
  /** For people. It holds no password. */
  location: string;
  /** The schema that holds our tables, unquoted. */
  schema: string;
  /** The database runs in this process, on its one thread. */
  embedded: boolean;
  close(): Promise<void>;
}
