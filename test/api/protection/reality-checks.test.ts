import { BlackjackClient } from '../../../src/client/index.js';
import { keyed, ok, outcome } from '../../support/api.js';
import { LOSING, WINNING } from '../../support/hands.js';
import { wholeJournal } from '../../support/journal.js';
import { useService } from '../../support/service.js';

const world = useService();
const DUE = '409 reality-check-due';

const passMinutes = (minutes) => world.passTime(minutes * 60);
const acknowledge = (player, headers) => player.post('/v1/players/me/reality-checks', undefined, headers);
const acknowledged = ({ id }) =>
  world.auditor.all(`/v1/operator-log?action=reality-check-acknowledged&subjectId=${id}`);
const play = (player, session, cards, amount = 1000) =>
  player.deal(session, cards, 'stand', { bets: [{ amount }] });

async function checkedEvery(realityCheckMinutes) {
  const player = await world.signUp();
  await player.limit(player, { realityCheckMinutes });
  return [player, await player.open()];
}

async function figuresDue(player, session) {
  const { status, body } = await player.bet(session);
  expect(`${status} ${body.code}`).toBe(DUE);
  return [body.minutes, body.wagered, body.net];
}

test('it is a limit like the others: the shorter wins, a loosening waits, and PUT must name it', async () => {
  const [player] = await checkedEvery(20);
  const effective = async (by, realityCheckMinutes) =>
    (await by.limit(player, { realityCheckMinutes })).effective.realityCheckMinutes;
  expect([await effective(world.operator, 60), await effective(world.operator, 15)]).toEqual([20, 15]);
  expect([await effective(world.operator, null), await effective(player, 45)]).toEqual([20, 20]);
  expect(await outcome(player.put('/v1/players/me/limits', { maxStake: 500 }))).toBe('409 limit-left-out');
  for (const realityCheckMinutes of [0, 1441, 1.5, '10'])
    expect(await outcome(player.patch('/v1/players/me/limits', { realityCheckMinutes }))).toBe(
      '400 invalid-request',
    );
  await passMinutes(24 * 60);
  expect((await player.read('/v1/players/me/limits')).effective).toEqual({ realityCheckMinutes: 45 });
});

test("it holds back every session's bets until it is acknowledged, and its figures cover the whole sitting", async () => {
  const [player, first] = await checkedEvery(10);
  const second = await player.open();
  await passMinutes(15);
  await play(player, first, WINNING, 500);
  await ok(world.operator.transfer(player, 'withdrawal', 7000));
  await passMinutes(9);
  await play(player, second, LOSING, 2000);
  await passMinutes(3);
  for (const session of [first, second]) expect(await figuresDue(player, session)).toEqual([12, 2500, -1500]);
  expect(await player.balance()).toBe(91_500);

  const figures = { minutes: 12, wagered: 2500, net: -1500 };
  const client = new BlackjackClient({ baseUrl: world.url, token: player.token });
  expect(await client.acknowledgeRealityCheck()).toEqual({ wasDue: true, ...figures });
  expect(await acknowledged(player)).toMatchObject([{ actor: { id: player.id }, details: figures }]);
  expect((await wholeJournal(world.auditor)).at(-1)).toMatchObject({
    sandbox: true,
    data: { details: figures },
  });

  await player.limit(player, { dailyLoss: 50_000 });
  await passMinutes(9);
  await play(player, first, WINNING, 4000);
  await passMinutes(1);
  expect(await figuresDue(player, first)).toEqual([22, 6500, 2500]);
});

test('a remembered session, which knows of no sitting, is held back too', async () => {
  const [player, session] = await checkedEvery(1);
  await play(player, session, WINNING);
  // The replica's idea of the time stays right, so only the commit can refuse.
  await world.sql(`UPDATE accounts SET sitting_since = sitting_since - interval '1 minute' WHERE id = $1`, [
    player.id,
  ]);
  expect(await figuresDue(player, session)).toEqual([1, 1000, 1000]);
});

test('half an hour without a bet starts the count again, even with a check due', async () => {
  const [player, session] = await checkedEvery(10);
  await play(player, session, WINNING);
  await passMinutes(29);
  expect(await figuresDue(player, session)).toEqual([29, 1000, 1000]);
  await passMinutes(1);
  await play(player, session, LOSING, 300);
  await passMinutes(10);
  expect(await figuresDue(player, session)).toEqual([10, 300, -300]);
});

test('a limit set in mid-sitting counts that sitting, and until then nothing is stored', async () => {
  const player = await world.signUp();
  const session = await player.open();
  await play(player, session, WINNING, 9000);
  await passMinutes(30);
  await play(player, session, WINNING, 200);
  await passMinutes(25);
  await ok(world.operator.transfer(player, 'grant', 77));
  await player.deal(session, '5S TD 6H QC 2D', 'double');
  await passMinutes(25);
  const counters =
    'SELECT num_nonnulls(sitting_since, sitting_wagered, sitting_loss) AS n FROM accounts WHERE id = $1';
  expect((await world.sql(counters, [player.id])).rows).toEqual([{ n: 0 }]);

  await world.operator.limit(player, { realityCheckMinutes: 60 });
  await play(player, session, LOSING, 100);
  await world.operator.limit(player, { realityCheckMinutes: 45 });
  expect(await figuresDue(player, session)).toEqual([50, 2300, -1900]);
  await world.operator.limit(player, { realityCheckMinutes: null });
  await play(player, session, WINNING);
});

test('it interrupts no round: insurance, a split and a double all pass', async () => {
  const [player, session] = await checkedEvery(1);
  await player.deal(session, '8S AD 8C 7C 3D TS 9H');
  await passMinutes(2);
  expect(await figuresDue(player, await player.open())).toEqual([2, 1000, -1000]);
  for (const action of ['insurance', 'split', 'double', 'stand']) await ok(player.act(session, action));
  // Against 18, the doubled 21 wins 2,000, the 17 loses 1,000, and the insurance of 500 is lost.
  expect(await figuresDue(player, session)).toEqual([2, 3500, 500]);
});

test("at a shared table a second seat's bet passes, and a payout counts whoever settles it", async () => {
  const [[player, alone], other] = [await checkedEvery(1), await world.signUp()];
  const table = await world.operator.table({ betSeconds: 120, turnSeconds: 120 });
  const session = await player.open({ tableId: table.id, shared: true });
  await ok(player.sit(session, 2));
  await ok(other.sit(session, 3));
  await ok(player.bet(session, { bets: [{ seat: 1, amount: 100 }] }));
  await passMinutes(1);
  expect(await outcome(player.bet(alone))).toBe(DUE);
  await ok(player.bet(session, { bets: [{ seat: 2, amount: 200 }] }));
  await ok(other.bet(session));
  await ok(world.operator.delete(`/v1/sessions/${session.id}?finish=true`));
  expect(await figuresDue(player, alone)).toEqual([1, 300, (await player.balance()) - 100_000]);
});

test('an early acknowledgement puts nothing off, and a repeated one does not answer the next check', async () => {
  const [player, session] = await checkedEvery(10);
  const [early, timely] = [keyed('early'), keyed('timely')];
  await play(player, session, WINNING);
  await passMinutes(9);
  expect(await ok(acknowledge(player, early))).toEqual({
    wasDue: false,
    minutes: 9,
    wagered: 1000,
    net: 1000,
  });
  await passMinutes(1);
  expect((await ok(acknowledge(player, early))).wasDue).toBe(false);
  expect(await outcome(player.bet(session))).toBe(DUE);

  const first = await ok(acknowledge(player, timely));
  await passMinutes(10);
  expect(await ok(acknowledge(player, timely))).toEqual(first);
  expect(await outcome(player.bet(session))).toBe(DUE);
  expect(await acknowledged(player)).toHaveLength(1);
});

test('a player with no limit has nothing to acknowledge, and staff cannot do it for one', async () => {
  expect(await ok(acknowledge(await world.signUp()))).toEqual({
    wasDue: false,
    minutes: 0,
    wagered: 0,
    net: 0,
  });
  expect(await outcome(acknowledge(world.operator))).toBe('403 forbidden');
});
