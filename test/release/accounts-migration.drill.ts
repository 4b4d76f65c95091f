import { ReconciliationService } from '../../src/api/reports/reconciliation.service.js';
import { Settings } from '../../src/runtime/settings.js';
import { offlineApp } from '../../src/server/offline-app.js';
import { startService } from '../../src/server/start-service.js';
import { openDatabase } from '../../src/store/maintenance/open-database.js';
import { callersOf } from '../support/api.js';
import { queryOnce } from '../support/database.js';
import { documented } from '../support/manual.js';
import { describeOnOwnServer } from '../support/own-server.js';
import { privatePostgres } from '../support/private-postgres.js';
import { TEST_SETTINGS } from '../support/process.js';
import { release, RELEASES } from '../support/released.js';
import { withoutJudgingTables } from '../support/skip-judging.js';
import { describeOnEither } from './upgraded.js';

const settingsOf = (env) => new Settings({ ...TEST_SETTINGS, ...env });

/** Where the ledger and each of its rows lie, and which transaction wrote the row. */
const LEDGER = `
  SELECT pg_relation_filenode('ledger')::text AS file, ctid::text AS place, xmin::text AS writer,
         to_jsonb(l) - 'created_at' AS entry
    FROM ledger l ORDER BY player_id, sequence`;

const lossOver = (period) => `
  coalesce(-sum(amount) FILTER (WHERE created_at >= date_trunc('${period}', p.last_entry_at, 'UTC')), 0) AS ${period}_loss`;

/** 0.1.0 kept no counters, so there the ledger says what they must be. */
const PLAYERS = `
  SELECT to_jsonb(counters) || to_jsonb(p) AS row FROM players p, LATERAL (
    SELECT ${['day', 'week', 'month'].map(lossOver)} FROM ledger WHERE player_id = p.id AND round_id IS NOT NULL) counters
   ORDER BY id`;

/** The released history is too short for the counters to differ, and a mix-up of two must show. */
const UNLIKE_COUNTERS = {
  '0.2.0': 'UPDATE players SET week_loss = week_loss + 1, month_loss = month_loss + 2',
};

function givesAccounts({ version, recorded }, load) {
  let stored, database, settings, before;
  const rowsOf = async (text) => (await database.connection.pool.query(text)).rows;

  beforeAll(async () => {
    const sql = `${UNLIKE_COUNTERS[version] ?? ''};
      CREATE TABLE players_before AS ${PLAYERS}; CREATE TABLE ledger_before AS ${LEDGER}`;
    stored = await load({ sql });
    settings = settingsOf(stored.env);
    database = await openDatabase(settings, () => {});
    before = { players: await rowsOf('TABLE players_before'), ledger: await rowsOf('TABLE ledger_before') };
  });
  afterAll(async () => {
    await database?.close();
    await stored?.drop();
    database = before = undefined;
  });

  test('each player has one account, with its id, chips, balance, sequence and counters', async () => {
    const times = (row, names) =>
      Object.fromEntries(names.map((name) => [name, row[name] && Date.parse(row[name])]));
    const timeColumns = ['last_entry_at', 'last_round_at'].filter((name) => name in before.players[0].row);
    const expected = before.players.map(({ row }) => {
      const { id, sandbox, balance, last_sequence, day_loss, week_loss, month_loss } = row;
      const chips = sandbox ? 'sandbox' : 'live';
      return {
        id,
        player_id: id,
        chips,
        balance,
        last_sequence,
        day_loss,
        week_loss,
        month_loss,
        ...times(row, timeColumns),
      };
    });
    expect(new Set(expected.map(({ chips }) => chips)).size).toBe(2);
    expect(expected.some(({ day_loss }) => day_loss !== 0)).toBe(true);

    const accounts = await rowsOf('SELECT to_jsonb(a) AS row FROM accounts a ORDER BY id');
    expect(accounts.map(({ row }) => ({ ...row, ...times(row, timeColumns) }))).toMatchObject(expected);
  });

  test('the ledger is not rewritten', async () => {
    expect(before.ledger.length).toBeGreaterThan(100);
    expect(await rowsOf(LEDGER)).toEqual(before.ledger);
  });

  test('every digest is kept', async () => {
    const reports = (await offlineApp(settings, database)).get(ReconciliationService);
    const kept = recorded.reads.filter(({ path }) => path.startsWith('/v1/reports/reconciliation'));
    expect(kept.length).toBeGreaterThan(1);
    for (const { from, to, sandbox, digest } of kept.map(({ text }) => JSON.parse(text))) {
      const period = {
        from: from ? new Date(from) : undefined,
        to: new Date(to),
        chips: sandbox ? 'sandbox' : 'live',
      };
      expect(await reports.report(period)).toMatchObject({ ok: true, digest });
    }
  });
}

for (const each of RELEASES)
  describeOnEither(`the accounts of ${each.version}`, each, (load) => givesAccounts(each, load));

describeOnOwnServer('with an owner, a serving role and a role that only reads', () => {
  let postgres, service;

  beforeAll(async () => {
    postgres = await privatePostgres();
    await queryOnce(
      postgres.url,
      'CREATE ROLE blackjack_owner LOGIN CREATEDB; CREATE ROLE blackjack LOGIN; CREATE ROLE "The analyst"',
    );
  });
  afterEach(() => service?.stop());
  afterAll(() => postgres.remove());

  test("an operator's view on a moved column is named, and nothing is migrated until it is dropped", async () => {
    const stored = await release('0.2.0').serverDatabase({
      serverUrl: postgres.url,
      sql: 'CREATE VIEW public.our_balances AS SELECT balance FROM public.players',
    });
    const applied = () => stored.query('SELECT migration_name FROM _prisma_migrations ORDER BY 1');
    const before = await applied();
    await expect(openDatabase(settingsOf(stored.env), () => {})).rejects.toThrow(
      /Drop what is in the way.*view our_balances/,
    );
    expect(await applied()).toEqual(before);
  });

  test.each(RELEASES.map(({ version }) => version))('each keeps its grants after %s', async (version) => {
    // The analyst has no default privileges, so only the migration can give it the new table.
    const stored = await release(version).serverDatabase({
      serverUrl: postgres.url.replace('postgres@', 'blackjack_owner@'),
      sql: `${documented('Roles')[1]}; GRANT SELECT ON players TO "The analyst"`,
    });
    await (await openDatabase(settingsOf(stored.env), () => {})).close();

    const grants = await stored.query(`
      SELECT grantee::text, string_agg(privilege_type, ' ' ORDER BY privilege_type) AS may
        FROM information_schema.table_privileges WHERE table_name = 'accounts' AND grantee <> current_user GROUP BY 1`);
    expect(Object.fromEntries(grants.map(({ grantee, may }) => [grantee, may]))).toEqual({
      blackjack: 'DELETE INSERT SELECT UPDATE',
      'The analyst': 'SELECT',
    });

    const DATABASE_URL = stored.url.replace('blackjack_owner@', 'blackjack@');
    service = await withoutJudgingTables(() => startService(settingsOf({ DATABASE_URL }), () => {}));
    const { signUp, auditor } = callersOf(service.url);
    const player = await signUp();
    expect(await player.deal(await player.open(), 'TS 9D QH 9C', 'stand')).toMatchObject({
      balance: 101_000,
    });
    expect(await auditor.read('/v1/reports/reconciliation?sandbox=true')).toMatchObject({ ok: true });
  });
});
