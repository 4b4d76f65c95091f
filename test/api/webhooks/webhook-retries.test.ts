import { eventually, ok, times } from '../../support/api.js';
import { expectSchema } from '../../support/contract.js';
import { wholeJournal } from '../../support/journal.js';
import { useWebhooks } from '../../support/webhooks.js';

const { world, hook } = useWebhooks();

const DAY = 86_400;
const bytesOf = ({ body }) => Buffer.byteLength(body);
const takesUpTo = (bytes) => (attempt) => (bytesOf(attempt) > bytes ? 413 : 200);
const asksToWait = (status, text) => (_, response) =>
  void response.writeHead(status, { 'retry-after': text }).end();
const failed = (receiver, count) => eventually(async () => (await receiver.standing()).failures >= count);

/** How long after its last failure each webhook is due, in seconds. */
async function waits() {
  const { rows } = await world.sql(
    'SELECT extract(epoch FROM due_at - last_error_at)::float8 AS wait FROM webhooks',
  );
  return rows.map(({ wait }) => wait);
}

describe('a backlog of large rounds', () => {
  let rounds;
  const fromTheStart = { from: 0, types: ['round'] };

  beforeAll(async () => {
    const player = await world.signUp();
    const session = await player.open();
    const bets = [1, 2, 3].map((seat) => ({ seat, amount: 100 }));
    for (let played = 0; played < 50; played++) await player.play(session, { bets });
    rounds = (await wholeJournal(world.auditor)).filter(({ type }) => type === 'round');
    expect(JSON.stringify(rounds).length).toBeGreaterThan(120_000);
  });

  test('comes in deliveries of under 100 KB', async () => {
    const receiver = await hook(undefined, fromTheStart);
    expect(await receiver.has(rounds.length)).toEqual(rounds);
    expect(Math.max(...receiver.attempts.map(bytesOf))).toBeLessThan(100_000);
  });

  test('reaches a receiver that takes 30 KB, and no id ever means other entries', async () => {
    const receiver = await hook(takesUpTo(30_000), fromTheStart);
    expect(await receiver.has(rounds.length)).toEqual(rounds);
    const { attempts, accepted } = receiver;
    expect(new Set(attempts.map(({ id }) => id)).size).toBe(attempts.length);
    // Halving takes 100 KB below 30 in two steps, and the size is remembered.
    expect(attempts.slice(2).filter((attempt) => !accepted.includes(attempt))).toEqual([]);
  });

  test('waits at an entry that is too large alone, names it, and goes on at full size once it is taken', async () => {
    const receiver = await hook(takesUpTo(500), fromTheStart);
    await failed(receiver, 1);
    const refused = receiver.attempts.at(-1);
    expect(refused.data).toEqual([rounds[0]]);
    expect((await receiver.standing()).lastError).toBe(
      `answered 413 to entry ${rounds[0].index} alone, in ${bytesOf(refused)} bytes`,
    );

    receiver.answer = () => 200;
    await world.passTime(60);
    expect(await receiver.has(rounds.length)).toEqual(rounds);
    expect(receiver.accepted[0].id).toBe(refused.id);
    expect(receiver.accepted[1].data.length).toBeGreaterThan(10);
  });
});

test("a guest's huge round goes without its data to a receiver that cannot take it, and holds up nothing", async () => {
  const types = ['round', 'transfer'];
  const guest = await world.signUp();
  const [small, large] = [await hook(takesUpTo(30_000), { types }), await hook(undefined, { types })];
  const bets = [1, 2, 3, 4, 5, 6, 7].map((seat) => ({ seat, amount: 100 }));
  const greedily = (actions) => ['split', 'hit', 'stand'].find((action) => actions.includes(action));
  await guest.play(await guest.open(), { bets, stackedCards: Array(120).fill('2S') }, greedily);
  await world.livePlayer();

  const [round, deposit] = await large.has(2);
  expect(round.data.seats).toHaveLength(7);
  expect(await small.has(2)).toEqual([{ ...round, data: null }, deposit]);
  expect(small.accepted.map(({ dataOmitted }) => dataOmitted)).toEqual([true, undefined]);
  expectSchema({ $ref: '#/components/schemas/Delivery' }, JSON.parse(small.accepted[0].body));
  expect(new Set(small.attempts.map(({ id }) => id)).size).toBe(small.attempts.length);
});

test('a retry has the same id and body, stamped with the time of its latest entry', async () => {
  const receiver = await hook(asksToWait(503, 600));
  await world.signUp();
  await failed(receiver, 1);
  await world.signUp();
  receiver.answer = () => 200;
  await world.passTime(602);
  await receiver.has(2);
  const [{ id, body, timestamp, data }, retry] = receiver.attempts;
  expect(retry).toMatchObject({ id, body });
  expect(timestamp).toBe(data.at(-1).at);
});

test.each([
  [429, () => '600', 600, 601],
  [503, () => new Date(Date.now() + 7200_000).toUTCString(), 7100, 7201],
  [503, () => '9'.repeat(400), DAY, DAY + 1],
])('after a %d, the next attempt is due when Retry-After asks', async (status, text, least, most) => {
  const receiver = await hook(asksToWait(status, text()));
  await world.signUp();
  await failed(receiver, 1);
  const [wait] = await waits();
  expect(wait).toBeGreaterThanOrEqual(least);
  expect(wait).toBeLessThanOrEqual(most);
});

test('a failure has one time, though the clock ticks while it is noted', async () => {
  const receiver = await hook(asksToWait(503, 3600));
  await world.tickAtEachReading();
  await world.signUp();
  await failed(receiver, 1);
  await world.passTime(0);
  const { lastErrorAt, failingSince } = await receiver.standing();
  expect(lastErrorAt).not.toBeNull();
  expect(failingSince).toBe(lastErrorAt);
});

test('webhooks that fail together are not tried again together', async () => {
  const receivers = await times(6, () => hook(asksToWait(503, 600)));
  await world.signUp();
  for (const receiver of receivers) await failed(receiver, 1);
  expect(new Set(await waits()).size).toBeGreaterThan(2);
});

describe('disabling', () => {
  /** Passes days, after which the webhook makes one more attempt. */
  async function failAfter(days, receiver) {
    const { failures } = await receiver.standing();
    await world.passTime(days * DAY);
    await failed(receiver, failures + 1);
    return receiver.standing();
  }

  test('follows three days of failure, is logged once, and keeps the place', async () => {
    const receiver = await hook(asksToWait(503, 3600));
    const player = await world.signUp();
    await failed(receiver, 1);
    const { next, lastErrorAt } = await receiver.standing();
    expect(await failAfter(2.9, receiver)).toMatchObject({ disabledAt: null, failingSince: lastErrorAt });
    const { disabledAt } = await failAfter(0.2, receiver);
    expect(await receiver.logged('webhook-disabled')).toMatchObject([
      {
        actor: { id: 'service', name: 'service' },
        details: { cause: 'failing', next },
        before: { disabledAt: null },
        after: { disabledAt },
      },
    ]);

    // A rewind gives it three days more.
    expect(await receiver.post('rewind')).toMatchObject({ next, failingSince: null });
    await failed(receiver, 1);
    expect((await receiver.standing()).disabledAt).toBeNull();
    receiver.answer = () => 200;
    await world.passTime(3602);
    expect(await receiver.has(1)).toMatchObject([{ data: { playerId: player.id } }]);
  });

  test('does not count the days before a success', async () => {
    const receiver = await hook(asksToWait(503, 3600));
    await world.signUp();
    await failed(receiver, 1);
    receiver.answer = () => 200;
    await world.passTime(4 * DAY);
    await eventually(async () => (await receiver.standing()).failures === 0);
    receiver.answer = asksToWait(503, 3600);
    await world.signUp();
    await failed(receiver, 1);
    expect((await receiver.standing()).disabledAt).toBeNull();
  });

  test('by a 410 is logged too', async () => {
    const receiver = await hook(() => 410);
    await world.signUp();
    await failed(receiver, 1);
    expect(await receiver.logged('webhook-disabled')).toMatchObject([{ details: { cause: 'gone' } }]);
  });

  test("ignores a 410 from a URL that is no longer the webhook's", async () => {
    let held;
    const receiver = await hook((_, response) => (held ? 200 : void (held = response)));
    await world.signUp();
    await eventually(() => held);
    await ok(world.operator.patch(receiver.path, { url: `${receiver.url}/moved` }));
    held.writeHead(410).end();
    await receiver.has(1);
    expect(await receiver.logged('webhook-disabled')).toEqual([]);
  });

  test('does not follow from a journal that cannot be read, which shows as the last error', async () => {
    const receiver = await hook();
    await world.signUp();
    await receiver.has(1);
    await world.sql('ALTER TABLE journal RENAME COLUMN type TO mislaid');
    try {
      await receiver.post('rewind', { from: receiver.made.next });
      await failed(receiver, 1);
      expect(await failAfter(4, receiver)).toMatchObject({
        lastError: expect.stringContaining('could not be read'),
        disabledAt: null,
      });
    } finally {
      await world.sql('ALTER TABLE journal RENAME COLUMN mislaid TO type');
    }
    await world.passTime(60);
    await receiver.has(2);
  });
});
