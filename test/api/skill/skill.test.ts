import { eventually, ok, outcome, sum } from '../../support/api.js';
import { reference } from '../../support/reference.js';
import { useService } from '../../support/service.js';
import { enter, tournamentsOf } from '../../support/tournaments.js';

const world = useService({}, { tournamentLookMs: 50 });

const NOTHING = { rounds: 0, decisions: 0, mistakes: 0, cost: 0, expectedNet: 0, net: 0, commonMistakes: [] };
/** Few hands of one deck keep the analysis quick. */
const SMALL = { decks: 1, maxHands: 2 };
const skillOf = ({ id }, by, query = '') => by.read(`/v1/players/${id}/skill${query}`);
const found = async (by, query) => (await by.all(`/v1/rounds?${query}`)).map(({ id }) => id);
const openAt = async (player, terms, session) =>
  player.open({ tableId: (await world.operator.table(terms)).id, ...session });

/** What the report and the filter must say, from each round's review. */
async function fromReviews({ id }, by) {
  const rounds = await by.all(`/v1/rounds?playerId=${id}&settled=true`);
  const [costs, nets, wrong, right] = [[], [], [], []];
  for (const round of rounds) {
    const seats = round.seats.filter(({ playerId }) => playerId === id);
    const { decisions } = await by.read(`/v1/rounds/${round.id}/review`);
    const own = decisions.filter(({ seat }) => seats.some((each) => each.seat === seat));
    costs.push(...own.map(({ cost }) => cost));
    nets.push(...seats.map(({ net }) => net));
    (own.some(({ cost }) => cost > 1e-6) ? wrong : right).push(round.id);
  }
  const mistakes = costs.filter((cost) => cost > 1e-6).length;
  const sums = { rounds: rounds.length, decisions: costs.length, mistakes, net: sum(nets) };
  return { sums: { ...sums, cost: expect.closeTo(sum(costs), 6) }, wrong, right };
}

async function expectAsReviewed(player, by) {
  const { sums, wrong, right } = await fromReviews(player, by);
  expect(await skillOf(player, by)).toMatchObject(sums);
  expect(await found(by, `playerId=${player.id}&mistake=true&limit=2`)).toEqual(wrong);
  expect(await found(by, `playerId=${player.id}&mistake=false`)).toEqual(right);
}

test('mistakes cost what the reference values say, and the expected net adds the edges of the stakes', async () => {
  const { ev } = reference('decision-ev').cases.find(
    (row) =>
      row.ruleSet === 'base' && !row.remaining && row.upcard === 1 && row.cards.toSorted().join() === '10,6',
  );
  const { playerReturn } = reference('house-edge').ruleSets.find(({ id }) => id === 'base');
  const player = await world.signUp();
  expect(await skillOf(player, player)).toEqual(NOTHING);
  const session = await openAt(player, { sideBets: ['luckyLucky'] });
  const stand = () => player.deal(session, 'TS AD 6H 7C', 'decline-insurance stand');
  const first = await stand();
  const moment = await world.nextMoment();
  const second = await stand();
  const insured = await player.deal(session, 'TS AD 9H 7C', 'insurance stand');
  const right = await player.deal(session, 'TS 9D TH 8C', 'stand', {
    bets: [{ amount: 2000, sideBets: { luckyLucky: 100 } }],
  });
  await player.deal(session, 'TS 9D TH 8C');

  const [standing, insuring] = [2000 * (-0.5 - ev.stand), 500 * (1 - (3 * 95) / 309)];
  const edges = 5000 * playerReturn.cdzMinus - 100 * reference('side-bets').houseEdge.luckyLucky[6];
  const costing = (cost) => ({ upcard: 1, cost: expect.closeTo(cost, 5) });
  expect(await skillOf({ id: 'me' }, player)).toEqual({
    rounds: 4,
    decisions: 7,
    mistakes: 3,
    cost: expect.closeTo(standing + insuring, 5),
    expectedNet: expect.closeTo(edges - standing - insuring, 1),
    net: -1000 - 1000 + 500 + 1900,
    commonMistakes: [
      { hand: 'hard 16', action: 'stand', best: 'surrender', count: 2, ...costing(standing) },
      { hand: 'any', action: 'insurance', best: 'decline-insurance', count: 1, ...costing(insuring) },
    ],
  });
  expect(await skillOf(player, world.auditor, `?to=${moment}`)).toMatchObject({ rounds: 1, mistakes: 1 });
  expect(await skillOf(player, world.auditor, `?from=${moment}`)).toMatchObject({ rounds: 3, mistakes: 2 });

  for (const [query, views] of [
    ['mistake=true&limit=1', [insured, second, first]],
    ['mistake=false&sessionId=current', [right]],
    ['mistake=true&outcome=win', [insured]],
    [`mistake=true&from=${moment}&limit=1`, [insured, second]],
    ['mistake=true&settled=false', []],
  ])
    expect([query, await found(player, query)]).toEqual([query, views.map(({ round }) => round.id)]);
  expect(await found(world.auditor, `mistake=true&tableId=${session.tableId}`)).toHaveLength(3);
  for (const path of [
    'rounds?mistake=maybe',
    'rounds/export?mistake=true',
    'players/me/skill?from=2030-01-02&to=2030-01-01',
  ])
    expect(await outcome(player.get(`/v1/${path}`))).toBe('400 invalid-request');
});

test.each([
  [
    {},
    'TS 6D KH 9C 9S 9H 9D',
    'split stand stand',
    { hand: 'pair 10', upcard: 6, action: 'split', best: 'stand' },
  ],
  [{}, 'AS 9D 7H 9C', 'stand', { hand: 'soft 18', upcard: 9, best: 'hit' }],
  [{}, 'AS AD KH 9C', 'even-money', { hand: 'blackjack', action: 'even-money', best: 'decline-insurance' }],
  [
    { variant: 'double-exposure' },
    'TS TD 9H KC',
    'stand',
    { hand: 'hard 19', dealerHand: 'hard 20', best: 'hit' },
  ],
  [
    { variant: 'free-bet' },
    '9S 8D 9H TC KD 3C',
    'split stand stand',
    { hand: 'hard 12', freeHand: true, best: 'hit' },
  ],
])('at %j, the mistake in %s and "%s" is named', async (rules, cards, actions, mistake) => {
  const player = await world.signUp();
  await player.deal(await openAt(player, { rules: { ...SMALL, ...rules } }), cards, actions);
  expect((await skillOf(player, player)).commonMistakes).toMatchObject([mistake]);
});

test('in Switch a mistake names both hands, and the edge is on both bets', async () => {
  const player = await world.signUp();
  const session = await openAt(player, { rules: { decks: 1, maxHands: 1, variant: 'switch' } });
  await player.deal(session, 'TS 6D 6C 5H KC TC TD', 'decline-switch stand stand');
  const { cost, expectedNet, commonMistakes } = await skillOf(player, player);
  const { houseEdge } = await player.read(`/v1/tables/${session.tableId}/strategy`);
  expect(commonMistakes).toMatchObject([{ hand: 'hard 15 and hard 16', best: 'switch' }]);
  expect(expectedNet).toBeCloseTo(-2000 * houseEdge - cost, 6);
});

test('a player learns nothing of a shoe in use, even after staff have asked, until it is retired', async () => {
  const player = await world.livePlayer();
  const session = await openAt(player, { rules: { ...SMALL, penetrationPercent: 75 } });
  for (let round = 0; round < 4; round++) await player.play(session);
  await expectAsReviewed(player, world.auditor);
  for (const own of [player, world.operator.actingFor(player)]) {
    expect(await skillOf(player, own)).toEqual(NOTHING);
    for (const query of ['mistake=true', 'mistake=false', `mistake=false&sessionId=${session.id}`])
      expect(await found(own, query)).toEqual([]);
  }
  await ok(player.delete(`/v1/sessions/${session.id}`));
  await expectAsReviewed(player, player);
});

test("at a shared table each player has only its own seats' decisions", async () => {
  const [ann, bob] = [await world.livePlayer(), await world.livePlayer()];
  const session = await openAt(ann, { rules: SMALL }, { shared: true });
  await ok(bob.sit(session));
  await eventually(async () => {
    await ok(ann.bet(session));
    let view = await ok(bob.bet(session));
    while (view.round.turn) {
      const mover = view.round.turn.seat === 1 ? ann : bob;
      const { best, ev } = await mover.read(`/v1/sessions/${session.id}/advice`);
      const [[worst]] = Object.entries(ev).sort(([, a], [, b]) => a - b);
      view = await ok(mover.act(session, mover === ann ? best : worst));
    }
    return view.round.events.some(({ type, seat }) => type === 'action' && seat === 2);
  });
  for (const player of [ann, bob]) await expectAsReviewed(player, player);
  const query = `sessionId=${session.id}&mistake=true`;
  expect(await found(ann, query)).toEqual([]);
  expect(await found(ann, `${query}&playerId=${bob.id}`)).toHaveLength(1);
  expect(await found(world.auditor, query)).toHaveLength(1);
  expect(await found(world.auditor, `${query}&playerId=${ann.id}`)).toEqual([]);
});

test('a double that the player could not pay for is no mistake', async () => {
  const player = await world.signUp();
  const bets = [{ amount: await player.balance() }];
  const session = await openAt(player, { rules: SMALL, maxBet: bets[0].amount });
  await player.deal(session, '6S 6D 5H TC TS TD', 'hit', { bets });
  await player.deal(session, '6S 6D 5H TC TS TD', 'hit');
  expect(await skillOf(player, player)).toMatchObject({ decisions: 2, mistakes: 1 });
});

test("a tournament's rounds are searched only after its end, and are never in the report", async () => {
  const { create, end } = tournamentsOf(world);
  const [tournament, player] = [await create(), await world.livePlayer()];
  const session = await enter(player, tournament);
  for (let round = 0; round < 3; round++) await player.play(session);
  for (const by of [player, world.auditor])
    for (const mistake of [true, false])
      expect(await found(by, `tournamentId=${tournament.id}&mistake=${mistake}`)).toEqual([]);
  await end(tournament);
  const { wrong, right } = await fromReviews(player, player);
  expect([await found(player, 'mistake=true'), await found(player, 'mistake=false')]).toEqual([wrong, right]);
  expect(await skillOf(player, player)).toEqual(NOTHING);
});
