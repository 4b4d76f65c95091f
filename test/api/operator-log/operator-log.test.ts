import { freshKey, keyed, ok, outcome } from '../../support/api.js';
import { useService } from '../../support/service.js';

const world = useService();
const log = (query) => world.auditor.all(`/v1/operator-log?${new URLSearchParams(query)}`);
const newest = async () => (await world.auditor.read('/v1/operator-log?limit=1')).data[0];

describe('each staff change', () => {
  let staff, player;

  beforeAll(async () => {
    const scopes = ['accounts', 'support', 'transfers', 'tables', 'keys'];
    staff = await world.operator.newKey(scopes, { name: 'Night desk' });
  });
  beforeEach(async () => (player = await world.signUp()));

  async function expectLogged(reply, subjectId) {
    await ok(reply);
    const entry = await newest();
    expect(entry).toMatchObject({
      subjectId: subjectId ?? reply.body.id,
      actor: { id: staff.id, name: 'Night desk' },
      reason: 'Ticket 7',
      requestId: reply.headers['x-request-id'],
    });
    return entry;
  }

  const ofPlayer = (rest = '') => [`/v1/players/${player.id}${rest}`, player.id];
  const of = (kind, { id }, rest = '') => [`/v1/${kind}/${id}${rest}`, id];

  test.each([
    ['a new key', 'post', () => ['/v1/keys'], { name: 'Another', scopes: ['keys'] }],
    ['a new player', 'post', () => ['/v1/players'], { name: 'Ann' }],
    ['a new table', 'post', () => ['/v1/tables'], { id: 'logged' }],
    ['a token', 'post', () => ofPlayer('/tokens'), {}],
    ['a launch', 'post', () => ofPlayer('/launches'), {}],
    ['a transfer', 'post', () => ofPlayer('/transfers'), { type: 'grant', amount: 5 }],
    ['a restriction', 'post', () => ofPlayer('/restrictions'), { type: 'suspension' }],
    ['a limit', 'put', () => ofPlayer('/limits'), { maxStake: 5 }],
    ['a renaming', 'patch', () => ofPlayer(), { name: 'Bob' }],
    ['a pause', 'patch', async () => of('tables', await staff.table()), { paused: true }],
  ])('%s is logged with who, why and the request', async (_, method, target, body) => {
    const [path, subjectId] = await target();
    await expectLogged(await staff[method](path, { ...body, reason: 'Ticket 7' }, freshKey()), subjectId);
  });

  test.each([
    ['a key', async () => of('keys', await staff.newKey(['keys']))],
    ['a table', async () => of('tables', await staff.table())],
    ['a session', async () => of('sessions', await player.open())],
    ['a seat', async () => of('sessions', await player.open({ shared: true }), '/seats/1')],
    ['a token', async () => ofPlayer(`/tokens/${(await staff.newToken(player)).tokenId}`)],
    [
      'a suspension',
      async () => ofPlayer(`/restrictions/${(await ok(staff.restrict(player, 'suspension'))).id}`),
    ],
    ['a player', () => ofPlayer()],
  ])('deleting %s takes its reason in the query or the body, and logs what changed', async (_, target) => {
    for (const [query, body] of [['?reason=Ticket%207'], ['', { reason: 'Ticket 7' }]]) {
      player = await world.signUp();
      const [path, subjectId] = await target();
      const reply = await staff.delete(path + query, body);
      expect(reply.status).toBe(200);
      const { before, after } = await expectLogged(reply, subjectId);
      expect(before).not.toEqual(after);
    }
  });
});

test('an entry holds the values before and after', async () => {
  const [player, table] = [await world.livePlayer(300), await world.operator.table()];
  await ok(world.operator.transfer(player, 'withdrawal', 100));
  expect(await newest()).toMatchObject({
    actor: { id: 'operator' },
    reason: null,
    before: { balance: 300 },
    after: { balance: 200 },
  });
  await ok(world.operator.patch(`/v1/tables/${table.id}`, { paused: true }));
  expect(await newest()).toMatchObject({ before: { paused: false }, after: { paused: true } });
  for (const dailyLoss of [9, 8]) await player.limit(player, { dailyLoss });
  expect(await newest()).toMatchObject({
    actor: { id: player.id, name: 'A live player' },
    before: { own: { dailyLoss: 9 } },
    after: { own: { dailyLoss: 8 } },
  });
});

test('a name is filled in from the player, and a renaming stores none', async () => {
  const { id } = await ok(world.operator.post('/v1/players', { name: 'Old name', externalId: 'crm-1' }));
  await ok(world.operator.patch(`/v1/players/${id}`, { name: 'New name' }));
  expect(await log({ subjectId: id })).toMatchObject([
    { action: 'player-renamed', before: null, after: null },
    { action: 'player-created', details: { name: 'New name', externalId: 'crm-1' } },
  ]);
  expect(JSON.stringify((await world.sql('SELECT * FROM operator_log')).rows)).not.toMatch(
    /(Old|New) name|crm-1/,
  );
});

test('a refusal or a replay logs nothing', async () => {
  const player = await world.signUp();
  for (let attempt = 0; attempt < 2; attempt++)
    await ok(world.operator.transfer(player, 'deposit', 1, keyed('once')));
  expect(await outcome(world.operator.transfer(player, 'withdrawal', 200_000))).toBe(
    '422 insufficient-funds',
  );
  expect(await log({ subjectId: player.id })).toHaveLength(1);
});

test('the list and the export take the same filters', async () => {
  const [player, key] = [await world.signUp(), await world.operator.newKey(['transfers'])];
  for (const by of [key, world.operator, key]) {
    await world.passTime(10);
    await ok(
      by.post(
        `/v1/players/${player.id}/transfers`,
        { type: 'grant', amount: 1, reason: '=1, "b"' },
        freshKey(),
      ),
    );
  }
  await world.passTime(10);
  const all = await log({ limit: 7 });
  const [from, to] = [all[2].createdAt, all[0].createdAt];
  for (const [query, holds] of [
    [{ subjectId: player.id }, (entry) => entry.subjectId === player.id],
    [{ action: 'key-created' }, (entry) => entry.action === 'key-created'],
    [{ actorId: key.id }, (entry) => entry.actor.id === key.id],
    [
      { actorId: 'operator', action: 'transfer' },
      (entry) => entry.actor.id === 'operator' && entry.action === 'transfer',
    ],
    [{ from, to }, (entry) => entry === all[1] || entry === all[2]],
  ]) {
    const expected = all.filter(holds);
    expect(await log({ ...query, limit: 2 })).toEqual(expected);
    const exported = await world.auditor.lines(`/v1/operator-log/export?${new URLSearchParams(query)}`);
    expect(exported).toEqual(expected.reverse());
  }
  const { text } = await world.auditor.get(`/v1/operator-log/export?format=csv&actorId=${key.id}`);
  expect(text.trim().split('\n')).toHaveLength(3);
  // A spreadsheet would run a cell that starts with "=".
  expect(text).toContain(`"'=1, ""b"""`);
});

test("the log is searched by a part of a key's name, as it is typed", async () => {
  const keys = [];
  for (const name of ['Zoë, days', 'Zoe, nights', 'Other']) {
    keys.unshift(await world.operator.newKey(['accounts'], { name }));
    await ok(keys[0].post('/v1/players', { name: 'Zoe' }));
  }
  expect((await log({ actorName: ' ZOE ' })).map(({ actor }) => actor.id)).toEqual([keys[1].id, keys[2].id]);
  expect(await log({ actorName: '%' })).toEqual([]);
  const { text } = await world.auditor.get('/v1/operator-log/export?format=ndjson&actorName=zoe');
  expect(text.trim().split('\n')).toHaveLength(2);
});

test('subjects are named as they are now, and an erased player is not', async () => {
  const { operator, auditor } = world;
  await ok(operator.post('/v1/currencies', { code: 'SEK', decimals: 2 }));
  const table = await operator.table({ name: 'Kronor', currency: 'SEK' });
  const [player, erased] = [await world.signUp('Here'), await world.signUp('Gone')];
  const session = await player.open({ tableId: table.id });
  const key = await operator.newKey(['read'], { name: 'Books' });
  await ok(operator.delete(`/v1/players/${erased.id}`));
  const ask = (ids) => auditor.get(`/v1/operator-log/subjects?${ids.map((id) => `id=${id}`).join('&')}`);
  const { data } = await ok(ask([table.id, player.id, session.id, key.id, erased.id, 'nothing']));
  expect(data.map(({ name }) => name)).toEqual(['Kronor', 'Here', 'Kronor', 'Books', null, null]);
  expect((await ok(ask([table.id]))).data).toEqual([{ id: table.id, name: 'Kronor', currency: 'SEK' }]);
  for (const ids of [[], ['a b'], Array(101).fill('a')])
    expect(await outcome(ask(ids))).toBe('400 invalid-request');
});
