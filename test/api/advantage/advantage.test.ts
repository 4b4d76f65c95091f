import { betsAt, rowOf } from '../../support/advantage.js';
import { ok, outcome, passively, sum } from '../../support/api.js';
import { useService } from '../../support/service.js';

const world = useService();
const report = (query = '') => world.auditor.read(`/v1/reports/advantage?${query}`);
const rowIn = ({ data }, { id }) => data.find(({ playerId }) => playerId === id);
const betting = (...amounts) => ({ bets: amounts.map((amount) => ({ amount })) });
// Every table has these rules, so that their effects are computed once. They are among the quickest.
const rules = { decks: 1, penetrationPercent: 75, maxHands: 2, surrender: 'none' };
const deepTable = () => world.operator.table({ rules });

test('every bet meets the cards shown since its shuffle, over seats, sessions and the start of the period', async () => {
  const table = await deepTable();
  const [live, guest] = [await world.livePlayer(), await world.signUp()];
  const sessions = [await live.open({ tableId: table.id }), await guest.open({ tableId: table.id })];
  let from;
  for (let round = 1; round <= 12; round++) {
    await live.play(sessions[0], round % 3 ? betting(100 * round) : betting(100, 300));
    await guest.play(sessions[1], betting(200));
    if (round === 2) from = await world.nextMoment();
  }
  const bets = await betsAt(world.auditor, table);

  const whole = await report();
  expect(whole).toMatchObject({ players: 2, damagedRounds: 0 });
  expect(rowIn(whole, live)).toMatchObject({
    ...rowOf(live.id, bets),
    name: 'A live player',
    rounds: 12,
    sandbox: false,
    currency: null,
  });
  expect(rowIn(whole, guest)).toMatchObject({
    ...rowOf(guest.id, bets),
    betCorrelation: 0,
    flagged: false,
    sandbox: true,
  });
  const { byWorth } = rowIn(whole, live);
  expect(sum(byWorth.map(({ rounds, meanBet }) => rounds * meanBet))).toBeCloseTo(4800 + 4 * 400);

  const later = bets.filter(({ startedAt }) => startedAt >= from);
  expect(rowIn(await report(`from=${from}`), live)).toMatchObject({ ...rowOf(live.id, later), rounds: 10 });
  expect(rowIn(await report(`to=${from}`), live).rounds).toBe(2);
  const listed = async (query) => (await report(query)).data.map(({ playerId }) => playerId);
  expect(await listed('sandbox=true')).toEqual([guest.id]);
  expect(await listed('sandbox=false')).toEqual([live.id]);
  expect(await listed('currency=NONE')).toEqual([live.id]);
  expect(await listed('brand=another')).toEqual([]);
  expect(await listed('tableId=las-vegas')).toEqual([]);
});

test("one who sits down late meets the others' cards, and a round under way tells nothing", async () => {
  const table = await deepTable();
  const [early, late] = [await world.signUp(), await world.signUp()];
  const session = await early.open({ tableId: table.id, shared: true });
  await early.play(session, betting(100));
  await ok(late.sit(session));
  await ok(early.bet(session, betting(100)));
  for (let { round } = await ok(late.bet(session, betting(500))); round.turn;) {
    const mover =
      round.seats.find(({ seat }) => seat === round.turn.seat).playerId === late.id ? late : early;
    ({ round } = await ok(mover.act(session, passively((await mover.session(session)).legalActions))));
  }
  const before = await report(`tableId=${table.id}`);
  expect(rowIn(before, late)).toMatchObject({
    ...rowOf(late.id, await betsAt(world.auditor, table)),
    rounds: 1,
  });

  await early.deal(await early.open({ tableId: table.id }), '2S 9D 3H 8C');
  await ok(late.bet(session, betting(900)));
  expect(await report(`tableId=${table.id}`)).toEqual(before);
});

test("stacked cards are not the shoe's, and the cards that follow them are", async () => {
  const [table, player] = [await deepTable(), await world.signUp()];
  const session = await player.open({ tableId: table.id });
  const stacked = {};
  for (const stackedCards of [
    ['TS', 'TD', 'TH', 'TC'],
    ['5S', '5D'],
    [],
    ['KS', 'KD', 'KH', 'KC'],
    ['5S'],
    [],
  ])
    stacked[(await player.play(session, { ...betting(100), stackedCards })).round.id] = stackedCards;
  const from = await world.nextMoment();
  await player.play(session, betting(700));
  const bets = await betsAt(world.auditor, table, stacked);
  expect(rowIn(await report(), player)).toMatchObject({ ...rowOf(player.id, bets), rounds: 3 });
  expect(rowIn(await report(`from=${from}`), player)).toMatchObject(rowOf(player.id, bets.slice(-1)));
});

test("a table that shuffles for every round has no rows, and nor has a tournament's round", async () => {
  const [table, player] = [await deepTable(), await world.signUp()];
  await player.play(await player.open());
  const { round } = await player.play(await player.open({ tableId: table.id }));
  expect(rowIn(await report(), player).rounds).toBe(1);
  await world.tamper(`UPDATE rounds SET tournament_id = id WHERE id = '${round.id}'`);
  expect(rowIn(await report(), player)).toBeUndefined();
});

test('a damaged round takes the rest of its shoe with it, and is counted', async () => {
  const [table, player] = [await deepTable(), await world.signUp()];
  const session = await player.open({ tableId: table.id });
  const ids = [];
  while (ids.length < 3) ids.push((await player.play(session)).round.id);
  await world.tamper(`UPDATE rounds SET events = 'nonsense' WHERE id = '${ids[1]}'`);
  expect(await report(`tableId=${table.id}`)).toMatchObject({ data: [{ rounds: 1 }], damagedRounds: 2 });
});

test('a table that does not exist is not one without counters', async () => {
  expect((await world.auditor.get('/v1/reports/advantage?tableId=wacth')).status).toBe(404);
});

test.each(['from=2030-01-02&to=2030-01-01', 'currency=XYZ', 'sandbox=true&currency=NONE', 'tableId=a%20b'])(
  '%s is refused',
  async (query) =>
    expect(await outcome(world.auditor.get(`/v1/reports/advantage?${query}`))).toBe('400 invalid-request'),
);
