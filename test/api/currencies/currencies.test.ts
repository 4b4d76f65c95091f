import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PlayersCheck } from '../../../src/core/audit/players-check.js';
import { Metrics } from '../../../src/runtime/metrics.js';
import { Api, bodyOf, keyed, ok, outcome, sum } from '../../support/api.js';
import { fails, passes, useAuditors } from '../../support/auditing.js';
import { blackjack } from '../../support/command.js';
import { removeFolder, ROOT, temporaryFolder } from '../../support/database.js';
import { journalEnd } from '../../support/journal.js';
import { metric } from '../../support/metrics.js';
import { useService } from '../../support/service.js';

const world = useService();
const newAuditor = useAuditors();
const folder = temporaryFolder();
afterAll(() => removeFolder(folder));

/** Each plays one round, with a deposit and a bet that no other has. */
const CAST = {
  euroRed: { currency: 'EUR', brand: 'red', tableId: 'eur', deposit: 11_000, stake: 110 },
  euroBlue: { currency: 'EUR', brand: 'blue', tableId: 'eur-blue', deposit: 23_000, stake: 230 },
  yenRed: { currency: 'JPY', brand: 'red', tableId: 'jpy', deposit: 47_000, stake: 470 },
  plain: { currency: null, brand: null, tableId: 'classic', deposit: 95_000, stake: 950 },
  guestBlue: { currency: null, brand: 'blue', sandbox: true, tableId: 'eur-blue', stake: 190 },
};
const cast = {};
const everyone = () => Object.values(cast);
const ids = (rows) => rows.map(({ id }) => id).sort();
const labels = ({ currency = null, brand = null }) => ({ currency, brand });
const errorOf = async (request) => (await bodyOf(request)).errors?.[0];

async function create(fields) {
  const created = await ok(world.operator.post('/v1/players', { name: 'Ann', ...fields }));
  return Object.assign(new Api(world.url, created.token, created.id), { created });
}

async function csv(path) {
  const { text } = await world.auditor.get(`${path}&format=csv`);
  const [columns, ...rows] = text
    .trim()
    .split('\r\n')
    .map((line) => line.split(','));
  return rows.map((cells) =>
    Object.fromEntries(
      ['currency', 'brand', 'externalId'].map((name) => [
        name,
        cells.at(columns.indexOf(name) - columns.length),
      ]),
    ),
  );
}

async function saved(name, path) {
  writeFileSync(join(folder, name), (await world.auditor.get(path)).text);
  return join(folder, name);
}

/** Leaves a first bet waiting for the bet of a second seat. */
async function openStake(player, tableId, amount) {
  const session = await player.open({ tableId, shared: true });
  await ok(player.sit(session, 2));
  return ok(player.bet(session, { bets: [{ amount, seat: 1 }] }));
}

beforeAll(async () => {
  const { operator } = world;
  await ok(operator.post('/v1/currencies', { code: ' eur ', decimals: 2 }));
  await ok(operator.post('/v1/currencies', { code: 'JPY', decimals: 0 }));
  await operator.table({ id: 'eur', currency: 'eur', betSeconds: 3600 });
  await operator.table({ id: 'eur-blue', currency: 'EUR', brand: 'Blue' });
  await operator.table({ id: 'eur-closed', currency: 'EUR', live: false });
  await operator.table({ id: 'eur-retired', currency: 'EUR' });
  await ok(operator.delete('/v1/tables/eur-retired'));
  await operator.table({ id: 'jpy', currency: 'JPY', betSeconds: 3600 });
  for (const [name, part] of Object.entries(CAST)) {
    const { currency, brand, sandbox, tableId, deposit, stake } = part;
    const player = await create({ currency, brand, sandbox, externalId: `=${name}` });
    const transfer = deposit && (await ok(operator.transfer(player, 'deposit', deposit)));
    const view = await player.play(await player.open({ tableId }), { bets: [{ amount: stake }] });
    const { round } = view;
    cast[name] = Object.assign(player, part, { name, transfer, view, round, paid: round.seats[0].payout });
  }
  await world.nextMoment();
});

describe('a currency', () => {
  test('is listed to anyone, in pages', async () => {
    const all = await world.anyone.all('/v1/currencies?limit=1');
    expect(all.map(({ code, decimals }) => [code, decimals]).sort()).toEqual([
      ['EUR', 2],
      ['JPY', 0],
    ]);
  });

  test('is registered once, by staff with the scope, and logged', async () => {
    const register = (body, by = world.operator, headers) => by.post('/v1/currencies', body, headers);
    const gold = { code: 'gold2', decimals: 8, reason: 'A trial' };
    expect(await outcome(register(gold, world.auditor))).toBe('403 forbidden');
    const first = await ok(register(gold, world.operator, keyed('gold')));
    expect(first).toMatchObject({ code: 'GOLD2', decimals: 8 });
    expect(await ok(register(gold, world.operator, keyed('gold')))).toEqual(first);
    expect(await outcome(register({ code: 'GOLD2', decimals: 2 }))).toBe('409 already-exists');
    expect(await world.auditor.all('/v1/operator-log?subjectId=GOLD2')).toMatchObject([
      { action: 'currency-created', reason: 'A trial', after: { code: 'GOLD2', decimals: 8 } },
    ]);
    const race = await Promise.all([0, 2].map((decimals) => outcome(register({ code: 'USDT', decimals }))));
    expect(race.sort()).toEqual(['201', '409 already-exists']);
  });

  test.each([
    [{ code: '€', decimals: 2 }, '/code'],
    [{ code: 'A'.repeat(13), decimals: 2 }, '/code'],
    [{ code: 'USD', decimals: 9 }, '/decimals'],
    [{ code: 'USD' }, '/decimals'],
    [{ code: 'none', decimals: 2 }, '/code'],
  ])('is refused as %j', async (body, pointer) => {
    expect(await errorOf(world.operator.post('/v1/currencies', body))).toMatchObject({ pointer });
  });

  test('must be registered wherever it is named, and play chips have none', async () => {
    const { operator } = world;
    const reads = 'players tables sessions rounds rounds/export ledger/export reports/returns'.split(' ');
    for (const request of [
      operator.post('/v1/players', { name: 'Ann', currency: 'usd' }),
      operator.post('/v1/tables', { id: 'usd', currency: 'usd', live: true }),
      ...reads.map((path) => operator.get(`/v1/${path}?currency=usd`)),
    ])
      expect((await errorOf(request)).detail).toMatch('USD, which is not registered');
    for (const request of [
      operator.post('/v1/players', { name: 'Ann', currency: 'EUR', sandbox: true }),
      operator.get('/v1/reports/reconciliation?currency=EUR&sandbox=true'),
    ])
      expect((await errorOf(request)).detail).toMatch('play chips have no currency');
  });

  test('and a brand are given only by staff, and never change', async () => {
    for (const field of [{ currency: 'EUR' }, { brand: 'red' }]) {
      expect(await outcome(world.anyone.post('/v1/players', { name: 'Ann', ...field }))).toBe(
        '403 forbidden',
      );
      for (const path of ['/v1/tables/jpy', `/v1/players/${cast.yenRed.id}`])
        expect(await outcome(world.operator.patch(path, { name: 'A', ...field }))).toBe(
          '400 invalid-request',
        );
    }
  });
});

describe('what has been played', () => {
  test('says its currency and brand in every reply', async () => {
    for (const player of everyone()) {
      const { created, view, round, transfer } = player;
      const reads = ['players/me', `sessions/${view.id}`, `rounds/${round.id}`];
      const read = await Promise.all(reads.map((path) => player.read(`/v1/${path}`)));
      for (const reply of [created, view, round, transfer ?? created, ...read, ...(await player.ledger())])
        expect(labels(reply)).toEqual(labels(player));
      expect(await player.read('/v1/players/me/statistics')).toMatchObject({
        currency: player.currency,
        wagered: player.stake,
      });
      expect((await player.verification(round)).status).toBe('verified');
    }
  });

  test("has its table's currency in its receipt, whose hash another program gets too", async () => {
    const { text } = await world.auditor.get('/v1/rounds/export');
    const lines = await world.auditor.lines('/v1/rounds/export');
    expect(lines.map(({ table, currency, brand }) => [table.currency, currency, brand])).toEqual([
      ['EUR', 'EUR', 'red'],
      ['EUR', 'EUR', 'blue'],
      ['JPY', 'JPY', 'red'],
      [null, undefined, undefined],
      ['EUR', undefined, 'blue'],
    ]);
    const python = spawnSync('python3', [join(ROOT, 'docs/verify_cards.py')], {
      input: text,
      encoding: 'utf8',
    });
    if (!python.error) expect(python.stdout + python.stderr).toMatch('The cards of 5 rounds');
    const relabelled = await blackjack(['verify', '-'], {}, JSON.stringify({ ...lines[2], currency: 'EUR' }));
    expect(relabelled).toMatchObject({
      code: 1,
      stdout: expect.stringMatching('currency: expected "JPY", found "EUR"'),
    });
  });

  test('stores nothing more for plain chips', async () => {
    const { rows } = await world.sql('SELECT state FROM sessions WHERE id = $1', [cast.plain.view.id]);
    expect(rows[0].state).not.toMatch(/currency|brand/i);
  });

  test.each([
    ['currency=eur', 'euroRed euroBlue'],
    ['currency=JPY', 'yenRed'],
    ['currency=none', 'plain'],
    ['brand=RED', 'euroRed yenRed'],
    ['brand=blue', 'euroBlue guestBlue'],
    ['currency=EUR&brand=blue', 'euroBlue'],
    ['currency=JPY&brand=blue', ''],
  ])('is listed and exported by %s', async (filter, names) => {
    const { auditor } = world;
    const players = everyone().filter(({ name }) => names.split(' ').includes(name));
    const list = async (path) => ids(await auditor.all(`/v1/${path}?limit=1&${filter}`));
    expect(await list('players')).toEqual(ids(players));
    expect(await list('sessions')).toEqual(ids(players.map(({ view }) => view)));
    expect(await list('rounds')).toEqual(ids(players.map(({ round }) => round)));
    expect(ids(await auditor.lines(`/v1/rounds/export?${filter}`))).toEqual(await list('rounds'));
    const created = await auditor.all(`/v1/operator-log?action=player-created&${filter}`);
    expect(created.map(({ subjectId }) => subjectId).sort()).toEqual(ids(players));
    const entries = (await Promise.all(players.map((player) => player.ledger()))).flat();
    expect(await auditor.lines(`/v1/ledger/export?${filter}`)).toEqual(entries);

    const cells = (id) => {
      const { currency, brand, name } = players.find((player) => player.id === id);
      return { currency: currency ?? '', brand: brand ?? '', externalId: `'=${name}` };
    };
    expect(await csv(`/v1/rounds/export?${filter}`)).toEqual(players.map(({ id }) => cells(id)));
    expect(await csv(`/v1/ledger/export?${filter}`)).toEqual(entries.map(({ playerId }) => cells(playerId)));
    expect(await csv(`/v1/operator-log/export?action=player-created&${filter}`)).toEqual(
      players.map(({ id }) => cells(id)),
    );
  });

  test.each([
    ['sandbox=false', 'euroRed euroBlue yenRed plain'],
    ['sandbox=false&brand=blue', 'euroBlue'],
    ['sandbox=false&currency=none', 'plain'],
  ])('is found by %s', async (filter, names) => {
    const { auditor } = world;
    const players = names.split(' ').map((name) => cast[name]);
    const rounds = ids(players.map(({ round }) => round));
    expect(ids(await auditor.all(`/v1/rounds?limit=1&${filter}`))).toEqual(rounds);
    expect(ids(await auditor.lines(`/v1/rounds/export?${filter}`))).toEqual(rounds);
    const entries = (await Promise.all(players.map((player) => player.ledger()))).flat();
    expect(await auditor.lines(`/v1/ledger/export?${filter}`)).toEqual(entries);
  });

  test('in plain chips is asked for as none, which nothing can be given', async () => {
    const { auditor, operator } = world;
    const tables = await auditor.all('/v1/tables');
    expect(await auditor.all('/v1/tables?currency=none')).toEqual(tables.filter(({ currency }) => !currency));
    expect((await auditor.read('/v1/reports/revenue?currency=none')).data).toMatchObject([
      { currency: null, wagered: 950 },
    ]);
    for (const path of ['/v1/players', '/v1/tables'])
      expect(
        (
          await errorOf(
            operator.post(path, {
              name: 'Ann',
              currency: 'none',
              ...(path === '/v1/tables' && { id: 'no' }),
            }),
          )
        ).detail,
      ).toMatch('not NONE');
  });

  test('is held against the digest of its own currency, in an export of all live chips', async () => {
    const digestOf = async (query) =>
      (await world.auditor.read(`/v1/reports/reconciliation?${query}`)).digest;
    const rounds = await saved('rounds', '/v1/rounds/export?sandbox=false');
    const entries = await world.auditor.lines('/v1/ledger/export?sandbox=false');
    const verify = (digest, ledger = entries) =>
      blackjack(['verify', rounds, '--ledger', '-', '--digest', digest], {}, JSON.stringify(ledger));
    const others = (currency) => entries.filter((entry) => entry.currency !== currency).length;
    const [plain, euro] = [await digestOf(''), await digestOf('currency=EUR')];
    expect(await verify(plain)).toMatchObject(
      passes(`no currency. 3 rounds and ${others(null)} ledger entries of other`),
    );
    expect(await verify(euro)).toMatchObject(
      passes(`covers EUR. 2 rounds and ${others('EUR')} ledger entries of other`),
    );

    const refused = (text) => ({ code: 1, stdout: expect.stringMatching(text) });
    const altered = entries.map((entry) => (entry.currency ? entry : { ...entry, reference: 'other' }));
    expect(await verify(plain, altered)).toMatchObject(refused('DIFFERS'));
    const last = entries.at(-1);
    const forged = {
      ...last,
      sequence: last.sequence + 1,
      type: 'deposit',
      amount: 5,
      balanceAfter: last.balanceAfter + 5,
      roundId: null,
      currency: 'EUR',
    };
    expect(await verify(plain, [...entries, forged])).toMatchObject(refused('has another currency'));
  });

  test.each([
    ['', 'plain'],
    ['currency=none', 'plain'],
    ['currency=eur', 'euroRed euroBlue'],
    ['currency=JPY', 'yenRed'],
    ['sandbox=true', 'guestBlue'],
  ])('is reported apart, with "%s"', async (query, names) => {
    const players = names.split(' ').map((name) => cast[name]);
    const total = (field) => sum(players.map((player) => player[field] ?? 0));
    const [{ currency, sandbox = false }] = players;
    const report = async (name) => {
      const body = await world.auditor.read(`/v1/reports/${name}?${query}`);
      expect(body).toMatchObject({ currency, sandbox });
      return body;
    };
    const books = await report('reconciliation');
    expect(books).toMatchObject({
      ok: true,
      rounds: players.length,
      deposits: total('deposit'),
      stakes: total('stake'),
      payouts: total('paid'),
      closingBalances: (sandbox ? 100_000 : total('deposit')) - total('stake') + total('paid'),
    });
    expect((await report('returns')).totals).toMatchObject(
      players.map(({ tableId, stake, paid }) => ({ tableId, wagered: stake, paid })),
    );
    expect((await report('cards')).shoes).toBe(players.length);

    const same = `${query || 'sandbox=false'}&to=${books.to}`;
    const rounds = await saved('rounds', `/v1/rounds/export?${same}`);
    const ledger = await saved('ledger', `/v1/ledger/export?${same}`);
    expect(await blackjack(['verify', rounds, '--ledger', ledger, '--digest', books.digest])).toMatchObject(
      passes('matches'),
    );
  });

  test('is counted apart in the metrics', async () => {
    const series = {
      euroRed: 'kind="live",currency="EUR",brand="red"',
      euroBlue: 'kind="live",currency="EUR",brand="blue"',
      yenRed: 'kind="live",currency="JPY",brand="red"',
      plain: 'kind="live"',
      guestBlue: 'kind="sandbox",brand="blue"',
    };
    for (const { name, stake, paid } of everyone()) {
      const read = (counter) => metric(world.auditor, `${counter}_total{${series[name]}}`);
      expect(await Promise.all(['rounds', 'chips_wagered', 'chips_paid'].map(read))).toEqual([
        1,
        stake,
        paid,
      ]);
    }
  });

  test('makes series for 200 brands at most, and still keeps the currencies apart', async () => {
    const metrics = new Metrics();
    for (let brand = 0; brand < 203; brand++) metrics.countRound(brand % 2 ? 'JPY' : 'EUR', `b${brand}`, []);
    const text = await metrics.registry.metrics();
    expect(text).toMatch('rounds_total{kind="live",currency="EUR",brand="(other)"} 2\n');
    expect(text).toMatch('rounds_total{kind="live",currency="JPY",brand="(other)"} 1\n');
  });

  test('is labelled in the journal and the operator log', async () => {
    await journalEnd(world.auditor);
    const entries = await world.auditor.lines('/v1/journal/export');
    for (const player of everyone()) {
      const own = entries.filter(({ data }) =>
        [data.subjectId, data.playerId, data.seats?.[0].playerId].includes(player.id),
      );
      expect(new Set(own.map(({ type }) => type))).toEqual(new Set(['action', 'transfer', 'round']));
      for (const entry of own) expect(labels(entry)).toEqual(labels(player));
      expect(own.find(({ data }) => data.action === 'player-created').data.details).toMatchObject(
        labels(player),
      );
    }
    expect(entries.find(({ data }) => data.subjectId === 'eur-blue').data.details).toMatchObject({
      currency: 'EUR',
      brand: 'blue',
    });
    const log = await csv(`/v1/operator-log/export?subjectId=${cast.yenRed.id}`);
    expect(log.map(({ externalId }) => externalId)).toEqual(["'=yenRed", "'=yenRed"]);
    expect(await csv('/v1/operator-log/export?subjectId=eur-blue')).toEqual([
      { externalId: '', currency: 'EUR', brand: 'blue' },
    ]);
  });
});

describe('a player', () => {
  const euroTables = async (caller, query = '') =>
    ids(await caller.all(`/v1/tables?limit=2${query}`)).filter((id) => /^eur\b/.test(id));

  test('is listed only the tables that it may play', async () => {
    expect(ids(await cast.euroRed.all('/v1/tables'))).toEqual(['eur']);
    expect(ids(await cast.euroBlue.all('/v1/tables?limit=1'))).toEqual(['eur', 'eur-blue']);
    expect(await cast.yenRed.all('/v1/tables?currency=EUR')).toEqual([]);
    expect(await euroTables(cast.plain)).toEqual([]);
    expect(await euroTables(cast.guestBlue)).toEqual(['eur', 'eur-blue', 'eur-closed']);
    expect(await euroTables(await world.signUp())).toEqual(['eur', 'eur-closed']);
    expect(await euroTables(world.auditor, '&currency=EUR')).toEqual([
      'eur',
      'eur-blue',
      'eur-closed',
      'eur-retired',
    ]);
    expect(await euroTables(world.auditor, '&brand=blue')).toEqual(['eur-blue']);
  });

  test.each([
    ['euroRed', 'jpy', 'takes JPY, and the player has EUR'],
    ['euroRed', 'eur-blue', 'is for another brand'],
    ['plain', 'eur', 'takes EUR, and the player has plain chips'],
    ['guest', 'eur-blue', 'is for another brand'],
  ])('%s can neither read nor play %s', async (name, tableId, why) => {
    const player = cast[name] ?? (await world.signUp());
    const refusal = { status: 403, code: 'table-not-offered', detail: expect.stringContaining(why) };
    expect(await bodyOf(player.post('/v1/sessions', { tableId }))).toMatchObject(refusal);
    expect(await bodyOf(world.operator.post(`/v1/players/${player.id}/launches`, { tableId }))).toMatchObject(
      refusal,
    );
    for (const request of [
      player.get(`/v1/tables/${tableId}`),
      player.get(`/v1/tables/${tableId}/strategy`),
      player.post('/v1/analysis/hand', { tableId, cards: ['TS', '6H'], upcard: 'KD' }),
    ])
      expect(await outcome(request)).toBe('404 not-found');
  });

  test('with a currency is told what to send instead of the default table, and needs a live one', async () => {
    expect((await bodyOf(cast.euroRed.post('/v1/sessions'))).detail).toMatch(
      /classic, the default, takes plain chips.*Send a tableId/,
    );
    expect(await outcome(cast.euroRed.post('/v1/sessions', { tableId: 'eur-closed' }))).toBe(
      '403 table-not-offered',
    );
  });

  test('sees a shared session only with its currency and brand', async () => {
    const { euroRed, euroBlue, yenRed, guestBlue } = cast;
    const session = await openStake(euroRed, 'eur', 300);
    const yen = await openStake(yenRed, 'jpy', 500);
    const unbranded = await create({ currency: 'EUR' });
    const own = await unbranded.open({ tableId: 'eur', shared: true });
    const lobby = async (caller, query = '') =>
      ids(await caller.all(`/v1/sessions?shared=true&limit=1${query}`));
    const paths = [`sessions/${session.id}`, `rounds/${session.round.id}`, `rounds?sessionId=${session.id}`];

    for (const stranger of [euroBlue, yenRed, guestBlue, unbranded]) {
      const reads = [...paths, `sessions/${session.id}/events`, `sessions/${session.id}/advice`];
      for (const path of reads) expect(await outcome(stranger.get(`/v1/${path}`))).toBe('404 not-found');
      expect(await outcome(stranger.sit(session))).toBe('404 not-found');
      expect(await lobby(stranger)).not.toContain(session.id);
    }
    const friend = await create({ currency: 'EUR', brand: 'red' });
    for (const path of paths) expect(await outcome(friend.get(`/v1/${path}`))).toBe('200');
    const { url } = await ok(friend.post(`/v1/sessions/${session.id}/tickets`));
    const stream = await fetch(new URL(url, world.url));
    await stream.body.cancel();
    expect(stream.status).toBe(200);
    expect(await lobby(friend)).toEqual([session.id]);
    expect(await lobby(friend, '&brand=blue')).toEqual([]);
    expect(await lobby(unbranded, '&tableId=eur')).toEqual([own.id]);
    expect(await lobby(world.auditor)).toEqual(ids([session, yen, own]));
    expect(await lobby(world.auditor, '&brand=red')).toEqual(ids([session, yen]));
    expect(await lobby(world.auditor, '&currency=EUR')).toEqual(ids([session, own]));
    expect(ids(await world.auditor.all('/v1/rounds?settled=false&currency=JPY&brand=red'))).toEqual([
      yen.round.id,
    ]);
    expect(ids(await world.auditor.all('/v1/rounds?settled=false&sandbox=false'))).toEqual(
      ids([session.round, yen.round]),
    );
    expect(await world.auditor.all('/v1/rounds?settled=false&brand=blue')).toEqual([]);
  });
});

describe('with stakes open in two currencies', () => {
  let audit;

  test('verify and the reconciliation sum each apart', async () => {
    await world.nextMoment();
    const files = [
      await saved('rounds', '/v1/rounds/export'),
      '--ledger',
      await saved('ledger', '/v1/ledger/export'),
    ];
    expect(await blackjack(['verify', ...files])).toMatchObject(
      passes('300 units of EUR, 500 units of JPY at stake in 2'),
    );
    const open = async (query) =>
      (await world.auditor.read(`/v1/reports/reconciliation?${query}`)).openStakesAtEnd;
    expect([await open(''), await open('currency=EUR'), await open('currency=JPY')]).toEqual([0, 300, 500]);
  });

  test('the audit covers each, also when it goes on from its state', async () => {
    audit = newAuditor();
    expect(await audit(world.url)).toMatchObject(passes('New rounds: 5 verified[^]*4 with EUR, 1 with JPY'));
    expect(await audit(world.url)).toMatchObject(passes('New rounds: 0'));
  });

  test.each([
    ['accounts', 'chips', 'EUR', 'JPY', 'is EUR of the brand red, but was created JPY of the brand red'],
    ['players', 'brand', 'blue', 'red', 'is JPY of the brand blue, but was created JPY of the brand red'],
    ['rounds', 'brand', 'blue', 'red', 'is JPY of the brand blue, but its player', 'brand'],
    ['rounds', 'currency', 'EUR', 'JPY', 'failed', 'found none'],
  ])('the audit finds changed %s.%s', async (table, column, changed, original, fault, booksFault = '') => {
    const { id } = table === 'rounds' ? cast.yenRed.round : cast.yenRed;
    const set = (value) => world.tamper(`UPDATE ${table} SET ${column} = '${value}' WHERE id = '${id}'`);
    await set(changed);
    const result = await audit(world.url);
    const books = await world.auditor.read('/v1/reports/reconciliation?currency=JPY');
    await set(original);
    expect(result).toMatchObject(fails(fault));
    if (booksFault) expect(JSON.stringify(books.faults)).toMatch(booksFault);
  });

  test('the audit finds a grant of a currency that no staff made', () => {
    const faults = [];
    const check = new PlayersCheck(undefined, (fault) => faults.push(fault));
    const details = { sandbox: false, currency: 'EUR', brand: null };
    check.add({ index: 0, type: 'action', data: { action: 'player-created', subjectId: 'ann', details } });
    check.add({
      index: 1,
      type: 'transfer',
      data: { playerId: 'ann', sequence: 1, type: 'grant', amount: 5 },
    });
    check.finish(2);
    expect(faults).toEqual([expect.stringMatching('ann got a grant of 5 that no staff made')]);
  });
});

test('the brands in use are listed in order, each with its players and tables', async () => {
  for (const brand of ['zz-b', 'zz.a', 'zz-b']) await create({ brand });
  for (const brand of ['zz-b', 'zza']) await world.operator.table({ brand });
  const brands = await world.auditor.all('/v1/brands?limit=2');
  expect(brands.filter(({ id }) => id.startsWith('zz'))).toEqual([
    { id: 'zz-b', players: 2, tables: 1 },
    { id: 'zz.a', players: 1, tables: 0 },
    { id: 'zza', players: 0, tables: 1 },
  ]);
});
