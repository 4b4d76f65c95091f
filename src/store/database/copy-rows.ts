import type { Pool } from 'pg';
import { SetupError } from '../../runtime/setup-error.js';
import type { Connection } from './connection.js';
import { longTransaction, type Query } from './transaction.js';

const PAGE_SIZE = 500;

/**
 * Each table with its primary key, after those that it refers to. `home` and `replicas` are left out, since they
 * describe the database that they are in.
 */
export const COPIED_TABLES = {
  books: 'id',
  currencies: 'code',
  wallets: 'id',
  players: 'id',
  accounts: 'id',
  wallet_transactions: 'id',
  tokens: 'hash',
  launches: 'hash',
  staff_keys: 'id',
  tables: 'id',
  tournaments: 'id',
  tournament_entries: 'tournament_id, player_id',
  sessions: 'id',
  session_players: 'player_id, session_id',
  rounds: 'id',
  round_seats: 'settled_at, round_id, seat',
  open_stakes: 'round_id, player_id',
  revealed_seeds: 'session_id, shoe_number',
  ledger: 'player_id, sequence',
  idempotency_keys: 'id',
  operator_log: 'id',
  journal_head: 'id',
  signing_keys: 'public_key',
  journal_pending: 'id',
  journal: 'index',
  journal_tree: 'level, position',
  webhooks: 'id',
};

async function clearUnusedTarget(target: Query): Promise<void> {
  await target('LOCK TABLE players, tables, operator_log IN EXCLUSIVE MODE');
  const used = await target('SELECT FROM players UNION ALL SELECT FROM operator_log LIMIT 1');
  if (used.length > 0) throw new SetupError('The target database is not empty. Move into a new one.');
  // All that a migration or a start with no players leaves behind.
  await target('DELETE FROM books; DELETE FROM journal_head; DELETE FROM signing_keys; DELETE FROM tables');
}

/** Rows travel as JSON text that only PostgreSQL reads and writes, so no value is changed on the way. */
async function copyTable(source: Pool, target: Query, table: string, key: string): Promise<number> {
  const pageAfter = async (last?: string): Promise<string[]> => {
    const after = last
      ? `WHERE (${key}) > (SELECT ${key} FROM json_populate_record(NULL::${table}, $1))`
      : '';
    const text = `SELECT to_json(t)::text AS json FROM ${table} t ${after} ORDER BY ${key} LIMIT ${PAGE_SIZE}`;
    return (await source.query<{ json: string }>(text, last ? [last] : [])).rows.map(({ json }) => json);
  };
  for (let page = await pageAfter(); page.length > 0; page = await pageAfter(page.at(-1))) {
    const rows = `[${page.join()}]`;
    await target(`INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1)`, [rows]);
  }

  const count = `SELECT count(*)::float8 AS rows FROM ${table}`;
  const [{ rows: copied }] = await target<{ rows: number }>(count);
  const [{ rows: expected }] = (await source.query<{ rows: number }>(count)).rows;
  if (copied !== expected)
    throw new SetupError(`Only ${copied} of ${expected} rows of ${table} arrived, so nothing was moved.`);
  return copied;
}

/** Copies everything in one transaction: an interrupted copy leaves the target empty. */
export async function copyRows(
  source: Pool,
  target: Connection,
  tell: (news: string) => void,
): Promise<void> {
  await longTransaction(target, async (query) => {
    await clearUnusedTarget(query);
    for (const [table, key] of Object.entries(COPIED_TABLES))
      tell(`${table}: ${await copyTable(source, query, table, key)} rows`);
    await query(`SELECT setval('journal_pending_id_seq', max(id)) FROM journal_pending`);
    // The target may have been made from a template.
    await query('SELECT make_home()');
    await query(`ANALYZE ${Object.keys(COPIED_TABLES).join()}`);
  });
}
