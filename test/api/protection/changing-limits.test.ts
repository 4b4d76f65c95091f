import { keyed, ok, outcome } from '../../support/api.js';
import { useService } from '../../support/service.js';

const world = useService({ RATE_LIMIT_PER_SECOND: '100000' });
const HOUR_MS = 3_600_000;

const path = ({ id }) => `/v1/players/${id}/limits`;
const logOf = async ({ id }, action) =>
  world.auditor.all(`/v1/operator-log?subjectId=${id}&action=${action}`);
const after = async (ms) => new Date(Date.parse(await world.now()) + ms).toISOString();

/** How many of 40 requests were accepted. The others must be 429. */
async function acceptedOf40(send) {
  const outcomes = [];
  for (let count = 1; count <= 40; count++) outcomes.push(await outcome(send(count)));
  expect(outcomes.at(-1)).toBe('429 rate-limited');
  return outcomes.filter((each) => each !== '429 rate-limited').length;
}

test('PATCH changes the limits that it names, and null removes one', async () => {
  const player = await world.livePlayer();
  await world.operator.limit(player, { dailyLoss: 5000, monthlyLoss: 9000 });
  expect((await world.operator.limit(player, { maxStake: 200 })).staff).toEqual({
    maxStake: 200,
    dailyLoss: 5000,
    monthlyLoss: 9000,
  });
  expect((await world.operator.limit(player, { dailyLoss: null })).effective).toEqual({
    maxStake: 200,
    monthlyLoss: 9000,
  });
  expect((await logOf(player, 'limits-changed'))[0].details).toEqual({ dailyLoss: null });
});

test('a retry is known whatever the order of its fields', async () => {
  const player = await world.livePlayer();
  await ok(player.patch(path(player), { maxStake: 200, dailyLoss: 900 }, keyed('once')));
  const { headers } = await player.patch(path(player), { dailyLoss: 900, maxStake: 200 }, keyed('once'));
  expect(headers['idempotent-replayed']).toBe('true');
});

test("a player's removal waits, and a change to another limit neither cancels nor hastens it", async () => {
  const player = await world.livePlayer();
  await player.limit(player, { dailyLoss: 5000 });
  const { pending } = await player.limit(player, { dailyLoss: null });
  expect(pending).toMatchObject({ dailyLoss: { value: null } });
  const limits = await player.limit(player, { maxStake: 200 });
  expect([limits.effective, limits.pending]).toEqual([{ maxStake: 200, dailyLoss: 5000 }, pending]);
});

test.each(['staff', 'own'])('a PUT that leaves out a limit of the side %s is refused', async (side) => {
  const player = await world.livePlayer();
  const [by, other] = side === 'own' ? [player, world.operator] : [world.operator, player];
  await other.limit(player, { weeklyLoss: 7000 });
  const before = await ok(by.put(path(player), { dailyLoss: 5000 }));
  const { status, body } = await by.put(path(player), { maxStake: 200 });
  expect([status, body.code, body.limit]).toEqual([409, 'limit-left-out', 'dailyLoss']);
  expect(await by.read(path(player))).toEqual(before);
  expect((await ok(by.put(path(player), { maxStake: 200, dailyLoss: 5000 })))[side]).toEqual({
    maxStake: 200,
    dailyLoss: 5000,
  });
  expect(await outcome(by.put(path(player), { maxStake: 200, dailyLoss: null }))).toBe('200');
});

test('what changes nothing is not logged, and is never refused', async () => {
  const player = await world.livePlayer();
  const until = await after(48 * HOUR_MS);
  const first = await ok(player.restrict(player, 'self-exclusion', until));
  for (let count = 0; count < 35; count++) {
    await player.limit(player, { maxStake: 500 });
    expect(await ok(player.restrict(player, 'self-exclusion', until))).toEqual(first);
  }
  expect(await ok(player.restrict(player, 'self-exclusion', await after(HOUR_MS)))).toEqual(first);
  expect(await logOf(player, 'limits-changed')).toHaveLength(1);
  expect(await logOf(player, 'restriction-added')).toHaveLength(1);
});

test("a program's endless small changes are refused, and then a person's are still accepted", async () => {
  const player = await world.livePlayer();
  await player.limit(player, { dailyLoss: 10_000 });
  const start = Date.parse(await after(48 * HOUR_MS));
  await ok(player.restrict(player, 'self-exclusion', new Date(start).toISOString()));
  const programs = [
    (count) => player.patch(path(player), { dailyLoss: 10_000 + count }),
    (count) => player.patch(path(player), { dailyLoss: 10_000 - count }),
    (count) => player.restrict(player, 'self-exclusion', new Date(start + count).toISOString()),
  ];
  for (const program of programs) expect([30, 31]).toContain(await acceptedOf40(program));
  expect((await programs[2](1000)).headers['retry-after']).toBe('60');

  expect((await player.limit(player, { dailyLoss: 8000, maxStake: 100 })).effective).toEqual({
    dailyLoss: 8000,
    maxStake: 100,
  });
  expect(await outcome(player.restrict(player, 'self-exclusion', await after(7 * 24 * HOUR_MS)))).toBe('201');
  expect((await ok(player.restrict(player, 'self-exclusion'))).until).toBeNull();
  expect((await world.operator.limit(player, { dailyLoss: 7999 })).effective.dailyLoss).toBe(7999);
});
