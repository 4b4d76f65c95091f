import type { SigningKey } from '../../runtime/secrets/signing-key.js';
import type { Database } from './database.js';
import { Prisma } from './generated/client.js';

/** `restored`: the data is not where it was written, or a replica has seen it lose a commit. */
export type DatabaseState = 'ready' | 'restored' | 'recovering' | 'key-retired';

export async function databaseState(database: Database, key?: SigningKey): Promise<DatabaseState> {
  const [{ state }] = await database.query<{ state: DatabaseState }>(
    Prisma.sql`SELECT $schema.database_state(${key?.verifier.publicKey ?? null}) AS state`,
  );
  return state;
}
