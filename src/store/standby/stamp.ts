import pg from 'pg';
import type { Connection } from '../database/connection.js';
import { sendPrefaced } from '../database/statement.js';

/** What a server says of itself, just before a statement and in the same transaction. */
export interface Stamp {
  isStandby: boolean;
  /** Differs between servers, and after a restart. */
  server: string;
  /** The last of this replica's marks that it has replayed. Null if it has never heard of the replica. */
  mark: number | null;
}

/** Runs a statement that cannot write. It sees at least what its stamp saw, since its snapshot is taken later. */
export async function sendStamped(
  connection: Connection,
  replicaId: string,
  config: pg.QueryConfig,
): Promise<{ result: pg.QueryResult; stamp: Stamp }> {
  const question = `
    SELECT json_build_object(
      'isStandby', pg_is_in_recovery(), 'server', extract(epoch FROM pg_postmaster_start_time())::text,
      'mark', (SELECT mark FROM ${pg.escapeIdentifier(connection.schema)}.replicas WHERE id = ${pg.escapeLiteral(replicaId)}))`;
  const { result, said } = await sendPrefaced(
    connection,
    ['SET transaction_read_only = on', question],
    config,
  );
  return { result, stamp: JSON.parse(said) as Stamp };
}
