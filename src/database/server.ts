import pg from 'pg';
import { SetupError } from '../config/setup-error.js';
import type { Connection } from './database.js';

const OLDEST_VERSION = 15;
const CONNECT_TIMEOUT_MS = 2000;
const STATEMENT_TIMEOUT_MS = 4000;
/** For a server that has gone silent, and so cannot time a statement out itself. */
const REPLY_TIMEOUT_MS = 5000;

// Sent as statements because PgBouncer refuses them as start-up parameters. Prisma misreads times outside UTC.
const SESSION_SETUP = `SET TIME ZONE 'UTC'; SET DateStyle = ISO; SET extra_float_digits = 1; SET jit = off;
  SET default_transaction_isolation = 'read committed'; SET statement_timeout = ${STATEMENT_TIMEOUT_MS};
  SET lock_timeout = 3000; SET idle_in_transaction_session_timeout = 60000`;

export async function connectToServer(url: string, size: number): Promise<Connection> {
  const { host, port, database } = new pg.Client(url);
  const location = `PostgreSQL at ${host}:${port}/${database}`;
  const pool = new pg.Pool({
    connectionString: url,
    application_name: 'blackjack',
    max: size,
    keepAlive: true,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: REPLY_TIMEOUT_MS,
    idleTimeoutMillis: 60_000,
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- pg awaits it, though its types do not say so
    onConnect: (client) => client.query(SESSION_SETUP),
  });
  // A broken connection fails its query or leaves the pool; unheard, its error event would end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));

  try {
    await checkServer(pool);
  } catch (error) {
    await pool.end();
    const { message, code } = error as NodeJS.ErrnoException;
    throw new SetupError(`Cannot use ${location}: ${message || code}.`);
  }
  return { pool, location, schema: 'public', close: () => pool.end() };
}

async function checkServer(pool: pg.Pool): Promise<void> {
  const { rows } = await pool.query<{ version: number; encoding: string }>(
    `SELECT current_setting('server_version_num')::int / 10000 AS version, current_setting('server_encoding') AS encoding`,
  );
  const [{ version, encoding }] = rows;
  if (version < OLDEST_VERSION)
    throw new Error(`it is version ${version}, and ${OLDEST_VERSION} or later is needed`);
  if (encoding !== 'UTF8' && encoding !== 'SQL_ASCII')
    throw new Error(`its encoding is ${encoding}, not UTF8`);
}
