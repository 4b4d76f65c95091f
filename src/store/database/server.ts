import { type ConnectionOptions, TLSSocket } from 'node:tls';
import pg from 'pg';
import { SetupError } from '../../runtime/setup-error.js';
import { chooseSchema } from './choose-schema.js';
import type { Connection } from './connection.js';
import { addressOf, queryOf } from './server-url.js';
import { endSilentConnections } from './silent-connections.js';
import { tlsAttempts } from './tls-attempts.js';

const OLDEST_VERSION = 15;
const CONNECT_TIMEOUT_MS = 2000;
/** For a server that has gone silent, and so cannot time a statement out itself. */
const REPLY_TIMEOUT_MS = 5000;

/** pg gives this failure no code. */
const NO_TLS_MESSAGE = 'The server does not support SSL connections';
/** What pg_hba.conf answers, among others to a connection that should or should not be encrypted. */
const NOT_AUTHORIZED = '28000';

interface ServerFacts {
  version: number;
  encoding: string;
  isStandby: boolean;
  isReadOnly: boolean;
  flushes: boolean;
}

export function connectToServer(
  url: string,
  size: number,
  tell: (news: string) => void,
): Promise<Connection> {
  return connect(url, size, async (pool) => {
    await checkServer(pool, tell);
    return chooseSchema(pool, queryOf(url).get('schema'), tell);
  });
}

/** A standby has its primary's schema. Whether it is one is asked with each query. */
export function connectToStandby(url: string, size: number, schema: string): Promise<Connection> {
  return connect(url, size, () => Promise.resolve(schema));
}

/** Finds the mistakes that need no server to show. */
export function checkStandbyUrl(url: string): void {
  try {
    // The rest of such a password would pass for the database's name, which is logged.
    if (/^\w+:\/\/[^/@]*:\d*\/[^?]*@/.test(url))
      throw new Error('a / in its password must be written as %2F');
    tlsAttempts(url);
  } catch (error) {
    throw new SetupError(`Cannot use DATABASE_READ_URL: ${(error as Error).message}.`);
  }
}

async function connect(
  url: string,
  size: number,
  schemaOn: (pool: pg.Pool) => Promise<string>,
): Promise<Connection> {
  let server = 'the PostgreSQL URL';
  let opened: pg.Pool | undefined;
  try {
    const { host, port, database } = addressOf(url);
    server = `PostgreSQL at ${host}:${port}/${database}`;
    const pool = (opened = await firstAccepted(tlsAttempts(url), size));
    const schema = await schemaOn(pool);
    const location = `${server} (schema ${schema}, ${await protectionOf(pool)})`;
    const stopWatching = endSilentConnections(pool);
    const close = (): Promise<void> => {
      stopWatching();
      return pool.end();
    };
    return { pool, location, schema, embedded: false, close };
  } catch (error) {
    await opened?.end();
    const { message, code } = error as NodeJS.ErrnoException;
    throw new SetupError(`Cannot use ${server}: ${message.trim().replace(/\.$/, '') || code}.`);
  }
}

function createPool(url: string, size: number): pg.Pool {
  const pool = new pg.Pool({
    connectionString: url,
    application_name: 'blackjack',
    max: size,
    keepAlive: true,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: REPLY_TIMEOUT_MS,
    idleTimeoutMillis: 60_000,
  });
  // A broken connection fails its query or leaves the pool; unheard, its error event would end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  return pool;
}

/** Only a refusal moves on to the next URL: a passing fault must not leave a replica unencrypted for life. */
async function firstAccepted(urls: string[], size: number): Promise<pg.Pool> {
  const refusals = new Set<string>();
  for (const url of urls) {
    const pool = createPool(url, size);
    try {
      (await pool.connect()).release();
      return pool;
    } catch (error) {
      await pool.end();
      const { message, code } = error as pg.DatabaseError;
      if (message !== NO_TLS_MESSAGE && code !== NOT_AUTHORIZED) throw error;
      if (code || urls.length === 1) refusals.add(message);
    }
  }
  throw new Error([...refusals].join('; '));
}

/** Read from the socket, since behind PgBouncer the server knows only of the other leg. */
async function protectionOf(pool: pg.Pool): Promise<string> {
  const client = await pool.connect();
  const { stream } = client.connection;
  const options = client.ssl as unknown as ConnectionOptions;
  client.release();
  if (!(stream instanceof TLSSocket)) return 'not encrypted';
  if (!stream.authorized || options.rejectUnauthorized === false) return 'encrypted, server not verified';
  return options.checkServerIdentity
    ? 'encrypted, certificate verified but not its host name'
    : 'encrypted and verified';
}

async function checkServer(pool: pg.Pool, tell: (news: string) => void): Promise<void> {
  const { rows } = await pool.query<ServerFacts>(
    `SELECT current_setting('server_version_num')::int / 10000 AS version, current_setting('server_encoding') AS encoding,
            pg_is_in_recovery() AS "isStandby", current_setting('transaction_read_only')::boolean AS "isReadOnly",
            current_setting('fsync')::boolean AS flushes`,
  );
  const [{ version, encoding, isStandby, isReadOnly, flushes }] = rows;
  if (version < OLDEST_VERSION)
    throw new Error(`it is version ${version}, and ${OLDEST_VERSION} or later is needed`);
  if (encoding !== 'UTF8' && encoding !== 'SQL_ASCII')
    throw new Error(`its encoding is ${encoding}, not UTF8`);
  if (isStandby) throw new Error('it is a read-only standby, and the primary is needed');
  if (isReadOnly) throw new Error('it is read-only, since default_transaction_read_only is on');
  if (!flushes) tell('PostgreSQL has fsync off, so a power cut can lose chips and damage the database.');
}
