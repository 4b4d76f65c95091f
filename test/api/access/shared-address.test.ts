import { randomUUID } from 'node:crypto';
import { jest } from '@jest/globals';
import { Loader } from '../../../src/store/writes/loader.js';
import { Api, keyed, ok, outcome, times } from '../../support/api.js';
import { useService } from '../../support/service.js';
import { watch } from '../../support/stream.js';

const world = useService({ RATE_LIMIT_PER_SECOND: '100', TRUST_PROXY: '127.0.0.1' });
let addresses = 0;
const newAddress = () => ({ 'x-forwarded-for': `192.0.2.${++addresses}` });
const countOf = (outcomes, wanted) => outcomes.filter((each) => each === wanted).length;

/** Rates go by this clock. It stands still, unless it is moved. */
let moveClock;
beforeEach(() => {
  const clock = jest.spyOn(performance, 'now');
  let now = performance.now() + 1000;
  clock.mockImplementation(() => now);
  moveClock = (seconds) => (now += seconds * 1000);
});
afterEach(() => jest.restoreAllMocks());

const WRONG = {
  tokens: (from) => new Api(world.url, `bj_${randomUUID()}`).get('/v1/players/me', from),
  keys: (from) => new Api(world.url, `bjk_${randomUUID()}`).get('/v1/players', from),
  tickets: (from) =>
    world.anyone.get(
      `/v1/sessions/${randomUUID()}/events?ticket=${randomUUID()}.9999999999999.${'a'.repeat(43)}`,
      from,
    ),
  'launch codes': (from) => world.anyone.post('/v1/tokens', { code: `bjl_${randomUUID()}` }, from),
};

test('real credentials that this replica has never seen work from an address that has used up every limit', async () => {
  const from = newAddress();
  const [player, watcher] = [await world.livePlayer(0), await world.livePlayer(0)];
  const key = await world.operator.newKey(['read']);
  const { code } = await world.operator.launch(player);
  const { url } = await ok(watcher.post(`/v1/sessions/${(await watcher.open()).id}/tickets`));
  await times(25, () => WRONG.tokens(from));
  await times(100, () => world.anyone.get('/v1/tables/classic', from));
  for (const send of [...Object.values(WRONG), () => world.anyone.get('/v1/tables', from)])
    expect(await outcome(send(from))).toBe('429 rate-limited');

  for (const caller of [player, key, world.auditor, world.operator])
    expect(await outcome(caller.get('/v1/tables', from))).toBe('200');
  expect(await outcome(world.anyone.post('/v1/tokens', { code }, from))).toBe('201');
  const stream = await watch(url, from);
  stream.close();
  expect(stream.status).toBe(200);
});

test.each(Object.keys(WRONG))(
  'a flood of wrong %s is limited, and shares one query at a time',
  async (kind) => {
    const from = newAddress();
    const load = jest.spyOn(Loader.prototype, 'load');
    const query = world.database.query.bind(world.database);
    const lookUps = { running: 0, most: 0 };
    jest.spyOn(world.database, 'query').mockImplementation(async (sql) => {
      if (!/staff_keys/.test(sql.text)) return query(sql);
      lookUps.most = Math.max(lookUps.most, ++lookUps.running);
      return query(sql).finally(() => lookUps.running--);
    });
    const outcomes = await times(100, () => outcome(WRONG[kind](from)));
    expect([countOf(outcomes, '401 unauthorized'), countOf(outcomes, '429 rate-limited')]).toEqual([20, 80]);
    expect([lookUps.most, load.mock.calls.length]).toEqual([1, 0]);
  },
);

test('a token that has ended is still told so, from an address full of wrong ones', async () => {
  const [from, player] = [newAddress(), await world.livePlayer(0)];
  await player.balance();
  await world.operator.newToken(player);
  await times(25, () => WRONG.tokens(from));
  expect(await outcome(player.get('/v1/players/me', from))).toBe('401 unauthorized');
});

test('after 100 sessions a player opens one every six seconds, and a repeat is never refused', async () => {
  const [player, other] = [await world.livePlayer(0), await world.livePlayer(0)];
  const open = (key = randomUUID()) => player.post('/v1/sessions', {}, keyed(key));
  // A refusal uses up nothing, and nor does an opening that is decided twice.
  expect(await outcome(player.post('/v1/sessions', { tableId: 'none' }))).toBe('404 not-found');
  const first = await ok(open('first'));
  moveClock(1);
  await times(99, () => ok(open()));
  moveClock(1);
  expect(await outcome(open())).toBe('409 too-many-sessions');
  for (const { id } of (await player.read('/v1/sessions?limit=2')).data)
    await ok(player.delete(`/v1/sessions/${id}`));

  const { status, headers } = await open();
  expect([status, headers['retry-after']]).toEqual([429, '6']);
  expect(await ok(open('first'))).toEqual(first);
  await other.open();
  moveClock(6);
  expect([await outcome(open()), await outcome(open())]).toEqual(['201', '429 rate-limited']);
});

test('each member that a key acts for has a rate of its own, and what names nobody counts against the key', async () => {
  const key = await world.operator.newKey(['play']);
  const [busy, calm] = [await world.livePlayer(0), await world.livePlayer(0)];
  const named = await ok(world.operator.post('/v1/players', { name: 'Named', externalId: 'rated' }));
  const readAs = (name) => outcome(key.actingFor({}, name).get('/v1/currencies'));

  expect(countOf(await times(110, () => readAs(busy.id)), '200')).toBe(100);
  expect(await outcome(key.get('/v1/keys/current'))).toBe('200');
  const ofNobody = await times(110, (index) => readAs(`external:nobody-${index}`));
  expect([countOf(ofNobody, '404 not-found'), countOf(ofNobody, '429 rate-limited')]).toEqual([99, 11]);
  expect(await outcome(key.get('/v1/keys/current'))).toBe('429 rate-limited');

  expect(await readAs(calm.id)).toBe('200');
  const underBothNames = await times(110, (index) => readAs(index % 2 ? named.id : 'external:rated'));
  expect(countOf(underBothNames, '200')).toBe(100);
});
