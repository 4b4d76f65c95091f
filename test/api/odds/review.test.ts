import { eventually, ok, outcome, sum } from '../../support/api.js';
import { reference, words } from '../../support/reference.js';
import { useService } from '../../support/service.js';

const world = useService();
let player;

beforeAll(async () => {
  player = await world.signUp();
});

const adviceIn = ({ id }, to = player) => to.read(`/v1/sessions/${id}/advice`);
const review = ({ round }, by = player) => by.get(`/v1/rounds/${round.id}/review`);
const openAt = async (rules, by = player, terms = {}) =>
  by.open({ tableId: (await world.operator.table({ rules, ...terms })).id });
const adviceOf = ({ best, ev }) => ({ best, ev });

test('a mistake costs the chips that the reference values say, and a right play nothing', async () => {
  const { ev } = reference('decision-ev').cases.find(
    (row) =>
      row.ruleSet === 'base' && !row.remaining && row.upcard === 1 && row.cards.toSorted().join() === '10,6',
  );
  const view = await player.deal(await player.open(), 'TS AD 6H 7C', 'decline-insurance stand');
  const [declined, stood] = view.round.events.filter(({ type }) => type === 'action');
  const cost = expect.closeTo(1000 * (-0.5 - ev.stand), 6);
  expect(await ok(review(view))).toMatchObject({
    decisions: [
      { sequence: declined.sequence, action: 'decline-insurance', best: 'decline-insurance', cost: 0 },
      { sequence: stood.sequence, seat: 1, hand: 0, action: 'stand', best: 'surrender', cost },
    ],
    cost,
  });
});

test('insurance costs in proportion to its stake', async () => {
  const view = await player.deal(await player.open(), 'TS AD 9H 7C');
  await ok(player.act(view, 'insurance', { amount: 100 }));
  const { cost } = await ok(review(await ok(player.act(view, 'stand'))));
  expect(cost).toBeCloseTo(100 * (1 - (3 * 95) / 309), 9);
});

test.each([
  { surrender: 'early' },
  { holeCard: 'no-peek-original-bets' },
  { variant: 'spanish-21', maxDoubles: 2 },
  { variant: 'free-bet', charlieCards: 5 },
  { variant: 'double-exposure' },
  { variant: 'switch' },
])('through a whole shoe of %j, a review repeats the advice of each turn', async (rules) => {
  const own = await world.signUp();
  const session = await openAt({ ...rules, decks: 1, maxHands: 2, penetrationPercent: 90 }, own);
  const bets = [{ amount: 100 }, { amount: 200 }];
  const played = [];
  let view = session;
  while (view.shoe.number === 1) {
    const given = [];
    view = await ok(own.bet(session, { bets }));
    while (view.legalActions.length > 0) {
      given.push(await adviceIn(view, own));
      view = await ok(own.act(view, given.at(-1).best));
    }
    const reviewed = await ok(review(view, own));
    expect([reviewed.decisions.map(adviceOf), reviewed.cost]).toEqual([given, 0]);
    played.push([view, reviewed]);
  }
  const [first, whileLive] = played[1];
  expect(await ok(review(first, world.auditor))).toEqual(whileLive);
});

test('where there is no advice, a player waits for the shoe to be retired, and staff do not', async () => {
  const live = await world.livePlayer();
  const view = await live.play(await openAt({ penetrationPercent: 75 }, live));
  expect(await outcome(review(view, live))).toBe('403 forbidden');
  const forStaff = await ok(review(view, world.auditor));
  await ok(live.delete(`/v1/sessions/${view.id}`));
  expect(await ok(review(view, live))).toEqual(forStaff);
});

test('a round under way has no review, even for staff', async () => {
  const view = await player.deal(await player.open(), 'TS 9D 6H 5C');
  for (const by of [player, world.auditor])
    expect(await outcome(review(view, by))).toBe('409 round-in-progress');
});

test('a double that the player could not pay for is no mistake', async () => {
  const own = await world.signUp();
  const bets = [{ amount: await own.balance() }];
  const session = await openAt({}, own, { maxBet: bets[0].amount });
  const { decisions } = await ok(review(await own.deal(session, '6S 6D 5H TC TS TD', 'hit', { bets }), own));
  expect(decisions).toMatchObject([{ best: 'hit', cost: 0 }]);
});

test("at a shared table a timer's decisions are graded, and only the seat's player sees what it could afford", async () => {
  const table = await world.operator.table({ turnSeconds: 1, betSeconds: 1, rules: { insurance: false } });
  const watcher = await world.livePlayer();
  const [own, view] = await eventually(async () => {
    const allIn = await world.livePlayer(1000);
    const dealt = await ok(allIn.bet(await allIn.open({ tableId: table.id, shared: true })));
    return dealt.legalActions.includes('hit') && [allIn, dealt];
  });
  await eventually(async () => (await own.session(view)).round.phase === 'settled');
  const [mine, theirs] = [await ok(review(view, own)), await ok(review(view, watcher))];
  // With no chips left, the best action that stakes nothing is the best there is.
  expect(mine.cost).toBe(0);
  expect(theirs.cost).toBe(sum(theirs.decisions.map(({ cost }) => cost)));
  expect(Object.keys(mine.decisions[0].ev)).toEqual(view.legalActions);
  expect(Object.keys(theirs.decisions[0].ev)).toContain('double');
});

describe('a hand that is described', () => {
  const early = { surrender: 'early' };
  const SWITCH = { variant: 'switch' };
  const both = { cards: 'TS 5H', otherCards: '6D KC' };

  test.each([
    [early, 'TS AD 7H 5C', '', { phase: 'surrender', cards: 'TS 7H' }],
    [early, 'TS KD 4H 5C', '', { phase: 'surrender', cards: 'TS 4H' }],
    [early, '8S AD 8H 5C', 'decline-surrender', { phase: 'insurance', cards: '8S 8H' }],
    [early, 'TS AD 7H 5C', 'decline-surrender decline-insurance', { cards: 'TS 7H' }],
    [{}, 'AS AD KH 5C', '', { phase: 'insurance', cards: 'AS KH' }],
    [{ holeCard: 'no-peek-all-bets' }, '6S AD 5H 5C', '', { phase: 'insurance', cards: '6S 5H' }],
    [{}, '8S TD 8H 5C 7D', 'split', { afterSplit: true, cards: '8S 7D' }],
    [{ maxHands: 3 }, '8S 6D 8H 5C 8D', 'split', { afterSplit: true, cards: '8S 8D' }],
    [{ doubleAfterSplit: false }, '8S 6D 8H 5C 3D', 'split', { afterSplit: true, cards: '8S 3D' }],
    [{ resplitAces: true }, 'AS 6D AH 5C AD', 'split', { afterSplit: true, cards: 'AS AD' }],
    [{ holeCard: 'no-peek-original-bets' }, '8S TD 8H 5C 3D', 'split', { afterSplit: true, cards: '8S 3D' }],
    [{ variant: 'spanish-21' }, '6S 4D 7S 5C', '', { cards: '6S 7S' }],
    [{ variant: 'spanish-21', maxDoubles: 2 }, '6S 9D 3S 5C 2H', 'double', { cards: '6S 3S 2H', doubles: 1 }],
    [
      { variant: 'free-bet' },
      '9S 8D 9H 5C KD 8C',
      'split stand',
      { freeHand: true, cards: '9H 8C', remaining: [24, 24, 24, 24, 24, 24, 24, 22, 22, 95] },
    ],
    [{ variant: 'double-exposure' }, 'TS 9D 6H 5C', '', { cards: 'TS 6H', dealerSecondCard: '5C' }],
    [SWITCH, 'TS 6D AD 5H KC 5C', '', { phase: 'insurance', ...both }],
    [SWITCH, 'TS 6D 9D 5H KC 5C', '', { phase: 'switch', ...both }],
  ])('gets the advice of a session at %j dealt %s, after "%s"', async (rules, dealt, actions, hand) => {
    const view = await player.deal(await openAt(rules), dealt, actions);
    const { cards, otherCards, ...rest } = hand;
    const question = { ...rest, cards: words(cards), otherCards: otherCards && words(otherCards) };
    const answer = await ok(
      player.post('/v1/analysis/hand', {
        ...question,
        tableId: view.tableId,
        upcard: view.round.dealer.cards[0],
      }),
    );
    expect(answer).toEqual(await adviceIn(view));
  });

  test('T,7 against an ace is surrendered before the peek, and stands after it', async () => {
    const ask = (phase) =>
      ok(player.post('/v1/analysis/hand', { rules: early, phase, cards: [10, 7], upcard: 1 }));
    expect(await ask('surrender')).toEqual({
      best: 'surrender',
      ev: { surrender: -0.5, 'decline-surrender': expect.closeTo(-0.637, 3) },
    });
    expect((await ask('playing')).best).toBe('stand');
  });

  test("`rules` are laid over the table's", async () => {
    const hand = { cards: [10, 6], upcard: 10 };
    const { id, rules } = await world.operator.table({ rules: { decks: 2 } });
    const ask = (body) => player.post('/v1/analysis/hand', { ...hand, ...body });
    expect(await ok(ask({ tableId: id, rules: { surrender: 'none' } }))).toEqual(
      await ok(ask({ rules: { ...rules, surrender: 'none' } })),
    );
    expect(await outcome(ask({ tableId: 'nowhere' }))).toBe('404 not-found');
  });

  test.each([
    [{ phase: 'surrender' }, '/phase'],
    [{ phase: 'surrender', rules: early, upcard: 9 }, '/phase'],
    [{ phase: 'insurance', upcard: 10 }, '/phase'],
    [{ phase: 'insurance', cards: [2, 3, 4] }, '/phase'],
    [{ phase: 'insurance', afterSplit: true }, '/phase'],
    [{ phase: 'insurance', rules: SWITCH }, '/otherCards'],
    [{ phase: 'playing', rules: SWITCH, otherCards: [2, 3] }, '/otherCards'],
    [{ phase: 'switch' }, '/phase'],
    [{ phase: 'betting' }, '/phase'],
    [{ afterSplit: true, rules: { maxHands: 1 } }, '/afterSplit'],
    [{ afterSplit: true, cards: [1, 2, 3] }, '/cards'],
  ])('%j is refused', async (body, pointer) => {
    const reply = await player.post('/v1/analysis/hand', { cards: [10, 7], upcard: 1, ...body });
    expect(reply.body).toMatchObject({ status: 400, errors: [{ pointer }] });
  });
});
