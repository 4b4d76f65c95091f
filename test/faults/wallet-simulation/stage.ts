import { Settings } from '../../../src/runtime/settings.js';
import { openDatabase } from '../../../src/store/maintenance/open-database.js';
import { freshDatabase } from '../../support/database.js';
import { OPERATOR_KEY, TEST_SETTINGS } from '../../support/process.js';
import { serveHere } from '../../support/service.js';

/** When every run begins. The service's time never goes behind the closed books, so this is ahead of any real clock. */
export const EPOCH = Date.UTC(2100, 0, 1);
export const WALLET_IDS = ['north', 'south'];
export const TABLES = {
  'quick-classic': { sideBets: ['perfectPairs'] },
  'quick-european': { rules: { holeCard: 'no-peek-all-bets' }, sideBets: ['perfectPairs'] },
  'quick-spanish-21': { rules: { variant: 'spanish-21' } },
  'quick-free-bet': { rules: { variant: 'free-bet' } },
  'quick-double-exposure': { rules: { variant: 'double-exposure' } },
  'quick-switch': { rules: { variant: 'switch' } },
};

const WRITTEN_BY_A_RUN =
  `players accounts tokens ledger sessions session_players rounds round_seats open_stakes
  revealed_seeds wallet_transactions idempotency_keys operator_log journal_pending`.split(/\s+/);

async function furnish(env) {
  const service = await serveHere(env);
  const headers = { authorization: `Bearer ${OPERATOR_KEY}`, 'content-type': 'application/json' };
  const create = async (path, body) => {
    const reply = await fetch(service.url + path, { method: 'POST', headers, body: JSON.stringify(body) });
    if (!reply.ok) throw new Error(await reply.text());
  };
  try {
    // Nothing is ever sent there.
    for (const id of WALLET_IDS) await create('/v1/wallets', { id, url: `${service.url}/${id}` });
    // Turns are shorter than a wallet's time to answer, so the timer can come between a debit and its move.
    const terms = { live: true, betSeconds: 2, turnSeconds: 2 };
    for (const [id, game] of Object.entries(TABLES)) await create('/v1/tables', { id, ...game, ...terms });
  } finally {
    await service.stop();
  }
}

/** A real database with tables and wallets, and a clock that is set by hand. Runs take turns on it. */
export async function openStage() {
  const { env: where, drop } = await freshDatabase();
  const env = { ...where, WEBHOOK_ALLOWED_HOSTS: '127.0.0.1', ABANDON_SECONDS: '6' };
  await furnish(env);
  const settings = new Settings({ ...TEST_SETTINGS, ...env });
  const database = await openDatabase(settings, () => {});
  const sql = async (text, values) => (await database.connection.pool.query(text, values)).rows;
  await sql(`
    CREATE UNLOGGED SEQUENCE simulated_ms;
    CREATE OR REPLACE FUNCTION service_now() RETURNS timestamptz LANGUAGE plpgsql AS $$
      BEGIN RETURN 'epoch'::timestamptz + pg_sequence_last_value('simulated_ms') * interval '1 ms'; END $$`);
  let clock;

  return {
    settings,
    database,
    sql,
    async setClock(ms) {
      if (ms !== clock) await sql(`SELECT setval('simulated_ms', ${EPOCH + (clock = ms)})`);
    },
    /** With the triggers off, since the books forbid it. */
    clear: () =>
      sql(`BEGIN; SET LOCAL session_replication_role = replica;
           ${WRITTEN_BY_A_RUN.map((table) => `DELETE FROM ${table};`).join(' ')} COMMIT`),
    async close() {
      await database.close();
      await drop();
    },
  };
}
