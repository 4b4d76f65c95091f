import { escapeIdentifier, type PoolClient, type QueryConfig, type QueryResultRow } from 'pg';
import { DAY_MS } from '../../core/books/durations.js';
import type { Connection } from './connection.js';
import { MARK_LOCK } from './silent-connections.js';

const LONG_TIMEOUT_MS = DAY_MS;
const LONGEST_SILENCE_SECONDS = 60;

// The counterpart of `begin_statement`, which a new database does not have yet.
const BEGIN = `BEGIN ISOLATION LEVEL READ COMMITTED;
  SET LOCAL TIME ZONE 'UTC'; SET LOCAL DateStyle = ISO; SET LOCAL extra_float_digits = 1; SET LOCAL jit = off;
  SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = 0;
  SET LOCAL idle_in_transaction_session_timeout = '${LONGEST_SILENCE_SECONDS}s';
  SELECT set_config('transaction_timeout', '0', true) WHERE current_setting('transaction_timeout', true) IS NOT NULL;
  SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') <> 'remote_apply';
  SELECT pg_advisory_xact_lock_shared(${MARK_LOCK}, ${LONGEST_SILENCE_SECONDS})`;

export type Query = <Row extends QueryResultRow>(text: string, values?: unknown[]) => Promise<Row[]>;

function patientQuery(client: PoolClient): Query {
  return async <Row extends QueryResultRow>(text: string, values?: unknown[]) => {
    const config: QueryConfig & { query_timeout: number } = { text, values, query_timeout: LONG_TIMEOUT_MS };
    return (await client.query<Row>(config)).rows;
  };
}

/** One transaction for maintenance, free of the time-outs that guard requests. */
export async function longTransaction<Result>(
  { pool, schema }: Pick<Connection, 'pool' | 'schema'>,
  work: (query: Query) => Promise<Result>,
): Promise<Result> {
  const client = await pool.connect();
  const query = patientQuery(client);
  try {
    await query(`${BEGIN}; SET LOCAL search_path = ${escapeIdentifier(schema)}`);
    const result = await work(query);
    await query('COMMIT');
    client.release();
    return result;
  } catch (error) {
    // Dropping the connection rolls back, and works even if the connection is what failed.
    client.release(true);
    throw error;
  }
}
