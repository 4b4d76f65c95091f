import { ok, passively, sum } from '../../support/api.js';
import { betOf, EIGHTS, LOSING, WINNING } from '../../support/hands.js';
import { useService } from '../../support/service.js';

const world = useService();
let player, won, split, lost, open;

beforeAll(async () => {
  player = await world.signUp();
  const session = await player.open();
  const deal = async (...round) => {
    await world.passTime(10);
    return (await player.deal(session, ...round)).round;
  };
  won = await deal(WINNING, 'stand');
  split = await deal(EIGHTS, 'split stand stand');
  lost = await deal(LOSING, 'stand', betOf(300));
  open = await deal(LOSING);
  const other = await world.signUp();
  await other.deal(await other.open(), WINNING, 'stand');
});

test('statistics count settled rounds, stacked ones too, and agree with the ledger', async () => {
  const statistics = await player.read('/v1/players/me/statistics');
  expect(statistics).toMatchObject({
    rounds: 3,
    hands: 4,
    wagered: 3300,
    paid: 2000,
    net: -1300,
    outcomes: { win: 1, lose: 3, push: 0 },
  });
  const settled = (await player.ledger()).filter(({ roundId }) => roundId && roundId !== open.id);
  expect(sum(settled.map(({ amount }) => amount))).toBe(statistics.net);
  const period = `from=${split.settledAt}&to=${lost.settledAt}`;
  expect(await world.auditor.read(`/v1/players/${player.id}/statistics?${period}`)).toMatchObject({
    rounds: 1,
    hands: 2,
    net: -2000,
  });
});

test('rounds are listed by settled, hash, split and least stake', async () => {
  for (const [query, rounds] of [
    ['settled=true', [lost, split, won]],
    ['settled=false', [open]],
    [`hash=${split.hash}`, [split]],
    [`hash=${'0'.repeat(64)}`, []],
    ['split=true', [split]],
    ['action=split', [split]],
    ['action=double', []],
    ['split=false', [lost, won]],
    ['minStake=1000', [split, won]],
    ['minStake=1001', [split]],
    ['minStake=301&split=false', [won]],
    ['settled=false&split=true', []],
  ]) {
    const expected = [query, rounds.map(({ id }) => id)];
    const found = async (by, rest) => [
      query,
      (await by.all(`/v1/rounds?limit=1&${query}${rest}`)).map(({ id }) => id),
    ];
    expect(await found(player, '')).toEqual(expected);
    expect(await found(world.auditor, `&sessionId=${won.sessionId}`)).toEqual(expected);
  }
  expect(await world.auditor.all(`/v1/rounds?hash=${won.hash}`)).toEqual([won]);
  expect(await world.auditor.all('/v1/rounds?settled=false')).toEqual([open]);
  expect(await (await world.signUp()).all(`/v1/rounds?hash=${won.hash}`)).toEqual([]);
  expect(await world.auditor.lines('/v1/rounds/export?split=true')).toMatchObject([{ id: split.id }]);
});

test("a ledger is narrowed to one round's entries", async () => {
  const entries = [
    { type: 'bet', amount: -1000 },
    { type: 'payout', amount: 2000 },
  ];
  expect(await player.all(`/v1/players/me/ledger?limit=1&roundId=${won.id}`)).toMatchObject(
    entries.toReversed(),
  );
  expect(await world.auditor.lines(`/v1/ledger/export?roundId=${won.id}`)).toMatchObject(entries);
  expect(await (await world.signUp()).lines(`/v1/ledger/export?roundId=${won.id}`)).toEqual([]);
});

test("at a shared table, the reports and filters count only the player's own seats", async () => {
  const [ann, bob] = [await world.livePlayer(), await world.livePlayer()];
  const table = await world.operator.table({ betSeconds: 600 });
  const session = await ann.open({ tableId: table.id, shared: true });
  for (const each of [ann, bob]) await ok(each.sit(session));
  await ok(ann.bet(session, { bets: [{ amount: 100 }, { amount: 200 }] }));
  await ok(bob.bet(session));
  await ok(world.operator.delete(`/v1/sessions/${session.id}?finish=true`));
  await world.passTime(1);

  for (const [each, wagered, hands] of [
    [ann, 300, 2],
    [bob, 1000, 1],
  ]) {
    const totals = { rounds: 1, wagered, paid: (await each.balance()) - 100_000 + wagered };
    expect((await world.auditor.read(`/v1/reports/returns?playerId=${each.id}`)).totals).toMatchObject([
      totals,
    ]);
    expect(await each.read('/v1/players/me/statistics')).toMatchObject({ ...totals, hands });
    expect(await each.all(`/v1/rounds?minStake=${wagered}`)).toHaveLength(1);
    expect(await each.all(`/v1/rounds?minStake=${wagered + 1}`)).toEqual([]);
  }
});

test("within a shared game, a filter by decision, outcome or stake is about the player's own hands", async () => {
  const [ann, bob] = [await world.signUp(), await world.signUp()];
  const table = await world.operator.table({ betSeconds: 600, turnSeconds: 600 });
  const session = await ann.open({ tableId: table.id, shared: true });
  await ok(bob.sit(session));
  // Ann never draws, so she cannot bust. Bob draws until he does.
  let round;
  do {
    await ok(ann.bet(session, { bets: [{ amount: 100 }] }));
    ({ round } = await ok(bob.bet(session, { bets: [{ amount: 200 }] })));
    while (round.phase !== 'settled') {
      const by = (await ann.session(session)).legalActions.length > 0 ? ann : bob;
      const { legalActions } = await by.session(session);
      const action = by === bob && legalActions.includes('hit') ? 'hit' : passively(legalActions);
      ({ round } = await ok(by.act(session, action)));
    }
  } while (round.seats[1].hands[0].outcome !== 'bust');

  for (const filter of ['outcome=bust', 'action=hit', 'minStake=101']) {
    for (const [by, whose, isFound] of [
      [ann, '', false],
      [bob, '', true],
      [ann, `&playerId=${bob.id}`, true],
      [world.auditor, `&playerId=${ann.id}`, false],
      [world.auditor, `&playerId=${bob.id}`, true],
      [world.auditor, '', true],
    ]) {
      const query = `sessionId=${session.id}&${filter}${whose}`;
      const found = [await by.all(`/v1/rounds?${query}`), await by.lines(`/v1/rounds/export?${query}`)];
      const last = found.map((rounds) => rounds.some(({ id }) => id === round.id));
      expect([query, last]).toEqual([query, [isFound, isFound]]);
    }
  }
  expect(await world.auditor.all(`/v1/rounds?playerId=${ann.id}&outcome=bust`)).toEqual([]);
});
