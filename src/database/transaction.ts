import { escapeIdentifier, type PoolClient, type QueryConfig, type QueryResultRow } from 'pg';
import type { Connection } from './database.js';

const LONG_TIMEOUT_MS = 24 * 3_600_000;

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
    await query(`BEGIN; SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = 0;
      SET LOCAL search_path = ${escapeIdentifier(schema)}`);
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
