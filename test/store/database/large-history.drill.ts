import { jest } from '@jest/globals';
import { WalletBooksStore } from '../../../src/api/reports/wallet-books.store.js';
import { RoundsStore } from '../../../src/api/rounds/rounds.store.js';
import { useService } from '../../support/service.js';
import { copiesOfRound } from '../../support/tampering.js';

// Each statement of a request is run again under EXPLAIN, which counts the rows and pages that it reads.
const COUNT = 12_000;
const NO_HASH = 'f'.repeat(64);
const TRANSACTIONS = '/v1/wallets/older/transactions';
const NO_ID = 'ffffffff-ffff-4fff-8fff-ffffffffffff';
const [BEFORE, AFTER] = ['from=1999-01-01&to=1999-02-01', 'from=2021-01-01&to=2021-02-01'];
const during = (period) => period.replace('from', 'underWayFrom').replace('to', 'underWayTo');

const id = (kind, n) => `('0000000${kind}-0000-7000-8000-' || lpad(${n}::text, 12, '0'))::uuid`;
const OLD_SESSION = '00000001-0000-7000-8000-000000000001';
const AT = `'2020-01-01T00:00Z'::timestamptz + n * interval '1 second'`;
const series = (count) => `FROM generate_series(1, ${count}) n`;

/** The older half of the history is the player's, at `classic`. The newer half is the other's, at `switch`. */
function history(player, other) {
  const half = (older, newer) => `CASE WHEN n <= ${COUNT} THEN '${older}' ELSE '${newer}' END`;
  const [owner, table] = [`(${half(player.id, other.id)})::uuid`, half('classic', 'switch')];
  return `
    INSERT INTO sessions (id, table_id, owner_id, shared, sandbox, status, version, changed_at, seated, state)
    SELECT ${id(1, 'n')}, ${table}, ${owner}, n <= ${COUNT}, true, 'closed', 1, ${AT}, '{}', '{}' ${series(2 * COUNT)};
    INSERT INTO session_players SELECT ${owner}, ${id(1, 'n')} ${series(2 * COUNT)};
    INSERT INTO rounds
    SELECT ${id(2, 'n')}, ${id(1, `(1 + (n - 1) / ${COUNT})`)}, ${AT}, ${AT}, ${AT}, n, 1, 0, 2, true, false, ${table},
           ARRAY[${owner}], repeat('x', 200), '', '', NULL, NULL, sha256(n::text::bytea) ${series(2 * COUNT)};
    INSERT INTO round_seats
    SELECT ${AT}, ${id(2, 'n')}, ${owner}, 100, 0, 100, 0, 1, false, false, true, false, ${table}, '{lose}' ${series(2 * COUNT)};
    INSERT INTO ledger SELECT ${owner}, n, 'bet', -100, 0, ${id(2, 'n')}, NULL, ${AT} ${series(2 * COUNT)};
    INSERT INTO wallets (id, url, secret, created_at) SELECT unnest('{older,newer}'::text[]), '', '', now();
    INSERT INTO wallet_transactions (id, wallet_id, player_id, type, state, amount, round, table_id, created_at, ended_at)
    SELECT ${id(4, 'n')}, ${half('older', 'newer')}, ${owner}, 'credit', 'done', 0, '', ${table}, ${AT}, ${AT} ${series(2 * COUNT)};
    INSERT INTO tables SELECT copy.* FROM tables t, generate_series(1, 2000) n,
      jsonb_populate_record(t, jsonb_build_object('id', 'copy-' || n)) copy WHERE t.id = 'classic'`;
}

const nodesOf = (plan) => [plan, ...(plan.Plans ?? []).flatMap(nodesOf)];
const rowsReadBy = (node) =>
  (node['Actual Rows'] + (node['Rows Removed by Filter'] ?? 0)) * node['Actual Loops'];

const world = useService();
const callers = {};

beforeAll(async () => {
  for (const table of [
    'sessions',
    'session_players',
    'rounds',
    'round_seats',
    'ledger',
    'tables',
    'wallet_transactions',
  ])
    await world.sql(`ALTER TABLE ${table} SET (autovacuum_enabled = false)`);
  const sandboxPlayer = async () => {
    const player = await world.signUp();
    await world.tamper(`DELETE FROM ledger WHERE player_id = '${player.id}'`);
    return player;
  };
  Object.assign(callers, {
    player: await sandboxPlayer(),
    live: await world.livePlayer(0),
    staff: world.auditor,
  });
  await world.tamper(history(callers.player, await sandboxPlayer()));
}, 120_000);

/** The reply, and for each statement its pages and the most rows that it read of one table. */
async function costOfWork(work) {
  const { pool } = world.database.connection;
  const [query, statements] = [pool.query.bind(pool), []];
  const spy = jest.spyOn(pool, 'query').mockImplementation((config, values) => {
    const readsHistory =
      /\.(sessions|rounds|round_seats|ledger)\b|"(sessions|tables|rounds|ledger)"/.test(config.text) &&
      !/due_at/.test(config.text);
    if (readsHistory || /"byHand"|AS owed/.test(config.text))
      statements.push([config.text, [...(values ?? config.values)]]);
    return query(config, values);
  });
  const reply = await work().finally(() => spy.mockRestore());
  const costs = [];
  for (const [text, values] of statements) {
    const { rows } = await query(`EXPLAIN (ANALYZE, BUFFERS, TIMING OFF, FORMAT JSON) ${text}`, values);
    const [{ Plan: plan }] = rows[0]['QUERY PLAN'];
    const scans = nodesOf(plan).filter((node) => node['Relation Name']);
    costs.push({
      pages: plan['Shared Hit Blocks'] + plan['Shared Read Blocks'],
      rows: Math.max(0, ...scans.map(rowsReadBy)),
    });
  }
  return { reply, costs };
}

async function costOf(caller, path) {
  const { reply, costs } = await costOfWork(() => callers[caller].get(path));
  expect([reply.status, costs.length > 0]).toEqual([200, true]);
  const found = reply.body.data?.length ?? reply.body.rounds ?? reply.text.length;
  return { found, costs };
}

describe.each(['has no statistics', 'has been analysed'])('a large history that %s', (state) => {
  beforeAll(async () => {
    if (state === 'has been analysed') await world.sql('ANALYZE');
  });

  test.each([
    ['player', '/v1/sessions?shared=true&status=closed&tableId=switch'],
    ['player', '/v1/sessions?shared=true&tableId=classic'],
    ['player', '/v1/sessions?shared=true'],
    ['live', '/v1/sessions?shared=true&status=closed'],
    ['live', '/v1/sessions?shared=true&status=closed&tableId=classic'],
    ['live', '/v1/sessions?status=closed'],
    ['staff', '/v1/sessions?shared=true&status=closed&tableId=switch'],
    ['staff', '/v1/sessions?status=open'],
    ['player', `/v1/rounds?hash=${NO_HASH}`],
    ['player', `/v1/rounds?hash=${NO_HASH}&sessionId=${OLD_SESSION}&from=2000-01-01`],
    ['staff', `/v1/rounds?hash=${NO_HASH}`],
    ['staff', `/v1/rounds/export?hash=${NO_HASH}`],
    ['staff', '/v1/rounds?tableId=european'],
    ['player', `/v1/rounds?${BEFORE}`],
    ['player', `/v1/rounds?${AFTER}`],
    ['player', '/v1/rounds?from=2020-01-01T04:00:00Z'],
    ['player', '/v1/rounds?settled=false'],
    ['player', `/v1/rounds?${during(BEFORE)}&settled=true`],
    ['player', `/v1/rounds?${during(AFTER)}&settled=true&sessionId=${OLD_SESSION}`],
    ['staff', `/v1/rounds?${during(AFTER)}&settled=true`],
    ['staff', `/v1/rounds?${during(AFTER)}&settled=true&tableId=classic`],
    ['staff', `/v1/rounds?${during(BEFORE)}&from=1990-01-01`],
    ['staff', `/v1/rounds/export?${during(BEFORE)}`],
    ['player', `/v1/rounds/export?${during(AFTER)}`],
    ['player', `/v1/rounds/export?${AFTER}`],
    ['live', '/v1/rounds?tableId=classic'],
    ['live', '/v1/rounds?from=2000-01-01'],
    ['live', '/v1/rounds/export'],
    ['player', `/v1/players/me/statistics?${BEFORE}`],
    ['player', `/v1/players/me/statistics?${AFTER}`],
    ['live', '/v1/players/me/statistics'],
    ['player', `/v1/players/me/ledger?${BEFORE}`],
    ['player', `/v1/players/me/ledger?${AFTER}`],
    ['player', `/v1/players/me/ledger?roundId=${NO_ID}`],
    ['player', '/v1/players/me/ledger?reference=none'],
    ['player', '/v1/players/me/ledger?type=withdrawal'],
    ['player', `/v1/ledger/export?${BEFORE}`],
    ['player', `/v1/ledger/export?${AFTER}`],
    ['player', `/v1/ledger/export?roundId=${NO_ID}`],
    ['live', '/v1/tables?retired=true'],
    ['player', '/v1/tables?retired=true'],
    ['staff', `${TRANSACTIONS}?state=pending`],
    ['staff', `${TRANSACTIONS}?playerId=${NO_ID}`],
    ['staff', `${TRANSACTIONS}?${BEFORE}`],
    ['staff', `${TRANSACTIONS}/export?${AFTER}`],
  ])('an index tells the %s that nothing matches %s', async (caller, path) => {
    const { found, costs } = await costOf(caller, path);
    expect(found).toBe(0);
    expect(costs.length).toBeLessThanOrEqual(3);
    // Finding a time in a ledger by halving reads about 50 pages.
    expect(costs.filter(({ rows, pages }) => rows > 50 || pages > 200)).toEqual([]);
  });

  test.each([
    ['player', '/v1/sessions?tableId=switch'],
    ['player', '/v1/sessions?status=open'],
    ['player', '/v1/sessions?shared=false'],
    ['staff', '/v1/sessions?tableId=european&status=closed'],
    ['player', '/v1/rounds?tableId=switch'],
    ['player', '/v1/rounds?outcome=surrender'],
    ['player', '/v1/rounds?action=split&from=2000-01-01'],
    ['player', `/v1/rounds?sessionId=${OLD_SESSION}&${AFTER}`],
    ['player', `/v1/rounds?sessionId=${OLD_SESSION}&playerId=${NO_ID}`],
    ['player', '/v1/rounds/export?minStake=101'],
    ['player', `/v1/rounds/export?sessionId=${OLD_SESSION}&sandbox=false`],
    ['player', '/v1/players/me/ledger?type=payout'],
    ['player', '/v1/ledger/export?type=payout'],
    ['staff', `${TRANSACTIONS}?state=refused`],
    ['staff', `${TRANSACTIONS}/export?type=debit&from=2000-01-01`],
  ])('the %s searches for %s 2,000 rows at a time', async (caller, path) => {
    const { found, costs } = await costOf(caller, path);
    expect(found).toBe(0);
    // Sorting ties reads a few rows ahead.
    expect(costs.filter(({ rows }) => rows > 2100)).toEqual([]);
  });

  test.each(['', `sessionId=${OLD_SESSION}`, 'tableId=classic'])(
    'a page of /v1/rounds?%s reads only its own rows',
    async (filter) => {
      // These rounds have no events to show, so only their reading is asked for.
      const store = new RoundsStore(world.database);
      const search = Object.fromEntries(new URLSearchParams(filter));
      const { reply, costs } = await costOfWork(() => store.newestFirst(search, undefined, 51).next());
      expect(reply.value).toHaveLength(51);
      expect(Math.max(...costs.map(({ rows }) => rows))).toBe(51);
    },
  );

  test('what was owed to wallets at a moment is found among the transactions of the minute before', async () => {
    const store = new WalletBooksStore(world.database);
    const { reply, costs } = await costOfWork(() => store.owed(new Date('2020-01-01T02:00Z'), 'sandbox'));
    expect([reply, costs.length]).toEqual([0n, 1]);
    expect(costs[0].rows).toBeLessThanOrEqual(62);
  });

  test('statistics read only the rounds of their period', async () => {
    const { found, costs } = await costOf(
      'player',
      '/v1/players/me/statistics?from=2020-01-01T01:00:00Z&to=2020-01-01T01:40:00Z',
    );
    expect(found).toBe(2400);
    expect(costs.filter(({ rows }) => rows > 1100)).toEqual([]);
  });
});

test("a long session's first round is verified with no search through older sessions", async () => {
  const player = await world.signUp();
  const { round } = await player.deal(await player.open(), 'TS 9D QH 9C', 'stand');
  const first = `00000002-0000-7000-8000-${String(COUNT + 1).padStart(12, '0')}`;
  await world.tamper(`DELETE FROM rounds WHERE id = '${first}';
    ${copiesOfRound(round.id, 1, `jsonb_build_object('id', '${first}', 'session_id', ${id(1, 2)})`)}`);
  const { costs } = await costOf('staff', `/v1/rounds/${first}/verification`);
  expect(costs.filter(({ rows, pages }) => rows > 50 || pages > 200)).toEqual([]);
});

test("a player's rounds that share their moments, with each other and with another's, each come once", async () => {
  const [player, other] = [await world.signUp(), await world.signUp()];
  const session = await player.open();
  const { round } = await player.deal(session, 'TS TS 9D QH QH 9C', 'stand stand', {
    bets: [{ amount: 100 }, { amount: 100 }],
  });
  // Two in three are the player's, and each moment has 700.
  const at = `'2010-01-01'::timestamptz + n / 700 * interval '1 second'`;
  await world.tamper(`
    ${copiesOfRound(round.id, 1800, `jsonb_build_object('id', ${id(3, 'n')}, 'settled_at', ${at})`)};
    INSERT INTO round_seats
    SELECT ${at}, ${id(3, 'n')}, (CASE n % 3 WHEN 0 THEN '${other.id}' ELSE '${player.id}' END)::uuid, 100, 0, 100, 0,
           seat, false, false, true, false, 'classic', '{lose}' ${series(1800)}, generate_series(1, 2) seat`);
  const own = Array.from({ length: 1800 }, (_, index) => index + 1).filter((n) => n % 3 > 0);
  const numbers = (rounds) => rounds.map((each) => Number(each.id.slice(-12)));

  expect(await player.read('/v1/players/me/statistics?to=2011-01-01')).toMatchObject({
    rounds: 1200,
    wagered: 240_000,
  });
  expect(numbers(await player.lines('/v1/rounds/export?to=2011-01-01'))).toEqual(own);
  expect(numbers(await player.all('/v1/rounds?to=2011-01-01&limit=200'))).toEqual(own.toReversed());
  expect(numbers((await player.all('/v1/rounds?limit=200')).slice(1))).toEqual(own.toReversed());
});

test("the lobby's pages merge live and sandbox sessions for staff, and keep them apart for players", async () => {
  const owners = [await world.signUp(), await world.livePlayer()];
  const opened = [];
  for (const index of [0, 0, 0, 1, 0, 1, 1]) opened.unshift(await owners[index].open({ shared: true }));
  const ids = (sessions) => sessions.map((session) => session.id);
  for (const filter of ['', '&tableId=classic']) {
    const path = `/v1/sessions?shared=true&limit=2${filter}`;
    expect(ids(await world.auditor.all(path))).toEqual(ids(opened));
    for (const owner of owners)
      expect(ids(await owner.all(path))).toEqual(ids(opened.filter(({ ownerId }) => ownerId === owner.id)));
  }
});
