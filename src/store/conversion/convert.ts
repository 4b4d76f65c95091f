import type { Connection } from '../database/connection.js';
import { upgradeStep } from '../database/migrate.js';
import type { Query } from '../database/transaction.js';
import { RELEASED_TABLES, type ReleasedTable } from './released-tables.js';

const ROWS_A_STEP = 1000;
const TELL_EVERY_MS = 2000;

/** By time, but a clock that once stepped back must not put a session's rounds or an account's entries out of order. */
const MARK_FOR_THE_JOURNAL = `
  INSERT INTO journal_pending (at, subject_id, sequence, type, hash)
  SELECT at, subject_id, sequence, type, hash FROM (
    SELECT max(settled_at) OVER (PARTITION BY session_id ORDER BY number) AS turn, number AS place,
           settled_at AS at, id AS subject_id, NULL::integer AS sequence, 'round' AS type, hash
      FROM rounds
    UNION ALL
    SELECT max(created_at) OVER (PARTITION BY player_id ORDER BY sequence), sequence,
           created_at, player_id, sequence, 'transfer', NULL
      FROM ledger WHERE round_id IS NULL
    UNION ALL
    SELECT created_at, 0, created_at, id, NULL, 'action', NULL FROM operator_log) history
   ORDER BY turn, place, subject_id`;

interface Progress {
  lastKey: string[] | null;
  done: number;
}

/** Another replica may have finished while this one waited for its turn. */
async function isUnfinished(query: Query): Promise<boolean> {
  const found = await query(
    `SELECT FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'conversion'`,
  );
  return found.length > 0;
}

/** Gives how many of the table's rows are done, or null if none were left. The step commits with its progress. */
async function convertSome(
  query: Query,
  { name, key, columns, convert }: ReleasedTable,
): Promise<number | null> {
  if (!(await isUnfinished(query))) return null;
  const [{ lastKey, done } = { lastKey: null, done: 0 }] = await query<Progress>(
    'SELECT last_key AS "lastKey", rows_done::float8 AS done FROM conversion WHERE source = $1',
    [name],
  );
  const after = lastKey ? `WHERE (${key.join()}) > (${key.map((_, index) => `$${index + 1}`).join()})` : '';
  const rows = await query<{ place: string[] }>(
    `SELECT ARRAY[${key.join()}]::text[] AS place, ${columns} FROM ${name} t ${after}
      ORDER BY ${key.join()} LIMIT ${ROWS_A_STEP}`,
    lastKey ?? [],
  );
  if (rows.length === 0) return null;
  await convert(query, rows as never[]);
  await query(
    'INSERT INTO conversion VALUES ($1, $2, $3) ON CONFLICT (source) DO UPDATE SET last_key = $2, rows_done = $3',
    [name, rows[rows.length - 1].place, done + rows.length],
  );
  return done + rows.length;
}

async function convertTable(
  connection: Connection,
  table: ReleasedTable,
  tell: (news: string) => void,
): Promise<void> {
  const total = await upgradeStep(connection, async (query) =>
    (await isUnfinished(query))
      ? (await query<{ rows: number }>(`SELECT count(*)::float8 AS rows FROM ${table.name}`))[0].rows
      : 0,
  );
  let toldAt = -Infinity;
  for (let done; (done = await upgradeStep(connection, (query) => convertSome(query, table)));) {
    if (done < total && performance.now() - toldAt < TELL_EVERY_MS) continue;
    toldAt = performance.now();
    tell(`Converted ${done.toLocaleString('en')} of ${total.toLocaleString('en')} ${table.noun}.`);
  }
}

/** Carries the first release's rows into today's tables. Stopped at any point, it goes on from there when run again. */
export async function convertReleasedRows(
  connection: Connection,
  tell: (news: string) => void,
): Promise<void> {
  if (!(await upgradeStep(connection, isUnfinished))) return;
  for (const table of RELEASED_TABLES) await convertTable(connection, table, tell);
  await upgradeStep(connection, async (query) => {
    if (!(await isUnfinished(query))) return;
    await query(MARK_FOR_THE_JOURNAL);
    // Statistics of a table with no rows would make the first plans worse than none do.
    const converted = await query('SELECT FROM conversion');
    if (converted.length > 0) await query('ANALYZE rounds, round_seats, idempotency_keys');
    await query('DROP TABLE released_rounds, released_keys, conversion');
  });
}
