import { hash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { packagePath } from '../../runtime/package-files.js';
import { SetupError } from '../../runtime/setup-error.js';
import type { Connection } from './connection.js';
import { longTransaction, type Query } from './transaction.js';

interface Migration {
  name: string;
  sql: string;
  checksum: string;
}

/** The lock that `prisma migrate` takes, so that the two exclude each other. */
const MIGRATION_LOCK = 72_707_369;
const HAS_DEPENDENTS = '2BP01';

// Prisma's own table: its command-line tool accepts a database migrated here.
const HISTORY_TABLE = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY,
  checksum varchar(64) NOT NULL,
  finished_at timestamptz,
  migration_name varchar(255) NOT NULL,
  logs text,
  rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(),
  applied_steps_count integer NOT NULL DEFAULT 0
)`;

function readMigrations(): Migration[] {
  const folder = packagePath('prisma/migrations');
  const names = readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? entry.name : [],
  );
  return names.sort().map((name) => {
    const sql = readFileSync(join(folder, name, 'migration.sql'), 'utf8');
    return { name, sql, checksum: hash('sha256', sql) };
  });
}

async function pendingMigrations(query: Query): Promise<Migration[]> {
  const [{ exists }] = await query<{ exists: boolean }>(
    `SELECT to_regclass('_prisma_migrations') IS NOT NULL AS exists`,
  );
  // Asked first because a role that may not create tables is refused even with IF NOT EXISTS.
  if (!exists) await query(HISTORY_TABLE);
  const applied = await query<{ name: string; checksum: string; finished: boolean }>(
    `SELECT migration_name AS name, checksum, finished_at IS NOT NULL AS finished
       FROM _prisma_migrations WHERE rolled_back_at IS NULL`,
  );
  const known = readMigrations();
  for (const { name, checksum, finished } of applied) {
    const migration = known.find((candidate) => candidate.name === name);
    if (!migration) {
      throw new SetupError(
        `The database is from a newer release (it has migration ${name}); upgrade blackjack-service.`,
      );
    }
    if (!finished)
      throw new SetupError(`Migration ${name} was left unfinished; restore the database from a backup.`);
    if (migration.checksum !== checksum)
      throw new SetupError(`Migration ${name} differs from the one in the database.`);
  }
  return known.filter(({ name }) => !applied.some((done) => done.name === name));
}

/** The functions are replaced whenever their files differ from what was installed, so no migration copies them. */
async function installFunctions(query: Query): Promise<void> {
  const folder = packagePath('prisma/functions');
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.sql'),
  );
  const sql = files
    .sort()
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .join('\n');
  const checksum = hash('sha256', sql);
  const [{ installed }] = await query<{ installed: string | null }>(
    `SELECT obj_description(to_regprocedure('service_time()'), 'pg_proc') AS installed`,
  );
  if (installed !== checksum) await query(`${sql}; COMMENT ON FUNCTION service_time() IS '${checksum}'`);
}

/** One transaction of an upgrade. Replicas that start together take turns. */
export async function upgradeStep<Result>(
  connection: Connection,
  work: (query: Query) => Promise<Result>,
): Promise<Result> {
  try {
    return await longTransaction(connection, async (query) => {
      await query(`SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
      return work(query);
    });
  } catch (error) {
    if (!(error instanceof pg.DatabaseError)) throw error;
    // Only here, since the detail of other errors can quote a row.
    const inTheWay =
      error.code === HAS_DEPENDENTS && error.detail
        ? ` Drop what is in the way, and try again: ${error.detail.replaceAll('\n', '; ')}.`
        : '';
    throw new SetupError(`Cannot migrate the database: ${error.message}.${inTheWay}`);
  }
}

/** Applies what is missing, all or nothing, and returns the names. */
export function migrate(connection: Connection): Promise<string[]> {
  return upgradeStep(connection, async (query) => {
    const pending = await pendingMigrations(query);
    for (const { name, sql, checksum } of pending) {
      await query(sql);
      await query(
        `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
         VALUES ($1, $2, $3, clock_timestamp(), 1)`,
        [randomUUID(), checksum, name],
      );
    }
    await installFunctions(query);
    return pending.map(({ name }) => name);
  });
}
