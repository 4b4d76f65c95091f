import { freshKey, ok, outcome, sum, times } from '../../support/api.js';
import { reference } from '../../support/reference.js';
import { useService } from '../../support/service.js';
import { watchAs } from '../../support/stream.js';

const world = useService();
const { ruleSets } = reference('house-edge');
const decisions = reference('decision-ev');
const rulesNamed = (name) => ruleSets.find(({ id }) => id === name);
let player;

beforeAll(async () => {
  player = await world.signUp();
});

const advice = ({ id }) => player.get(`/v1/sessions/${id}/advice`);
const analyse = (body) => player.post('/v1/analysis/hand', body);

test("a table's strategy has its edge, chart and side bets", async () => {
  const table = await world.operator.table({ sideBets: ['luckyLucky'] });
  const { houseEdge, chart, sideBets } = await world.anyone.read(`/v1/tables/${table.id}/strategy`);
  expect(houseEdge).toBeCloseTo(-rulesNamed('base').playerReturn.cdzMinus, 5);
  expect(chart.hard[16]).toEqual(rulesNamed('base').chart.hard[16].split(' '));
  expect(sideBets[0].houseEdge).toBeCloseTo(reference('side-bets').houseEdge.luckyLucky[6], 9);
});

test('the house edge of any rules is computed while play goes on', async () => {
  const { rules, playerReturn } = rulesNamed('8d-h17-das-ls');
  const [{ houseEdge }] = await Promise.all([
    ok(player.post('/v1/analysis/house-edge', { rules })),
    player.play(await player.open()),
  ]);
  expect(houseEdge).toBeCloseTo(-playerReturn.cdzMinus, 5);
});

test('the house edge of the cards that remain is refused if no shoe could hold them, or they might run out', async () => {
  const edge = (remaining) => player.post('/v1/analysis/house-edge', { rules: { decks: 1 }, remaining });
  // Every hand is 20, so every round is a push.
  expect(
    (await ok(player.post('/v1/analysis/house-edge', { remaining: [...Array(9).fill(0), 96] }))).houseEdge,
  ).toBeCloseTo(0, 12);
  for (const [remaining, pointer] of [
    [[5, 4, 4, 4, 4, 4, 4, 4, 4, 16], '/remaining/0'],
    [[1, 1, 1, 0, 0, 0, 0, 0, 0, 0], '/remaining'],
    [Array(10).fill(0), '/remaining'],
    [[4, 4, 4], '/remaining'],
    [[-1, 4, 4, 4, 4, 4, 4, 4, 4, 16], '/remaining'],
  ])
    expect((await edge(remaining)).body).toMatchObject({ status: 400, errors: [{ pointer }] });
});

test('a player gets the strategy of rules before any table has them', async () => {
  const draft = (rules) => player.post('/v1/analysis/strategy', { rules });
  const { rules } = await world.anyone.read('/v1/tables/las-vegas');
  expect(await ok(draft(rules))).toEqual(await world.anyone.read('/v1/tables/las-vegas/strategy'));
  expect(await outcome(draft({ variant: 'switch', surrender: 'late' }))).toBe('400 invalid-request');
});

test('a hand from a depleted shoe gets the reference values', async () => {
  const { ruleSet, cards, upcard, remaining, ev, best } = decisions.cases.find((row) => row.remaining);
  const answer = await ok(analyse({ rules: decisions.rules[ruleSet], cards, upcard, remaining }));
  expect([answer.best, answer.ev.hit]).toEqual([best, expect.closeTo(ev.hit, 9)]);
});

test('cards may be names, ranks or values', async () => {
  const spellings = [
    ['KS', '6h'],
    ['10', '6'],
    [10, 6],
    ['10d', '6C'],
  ];
  const answers = await times(4, (index) =>
    ok(analyse({ cards: spellings[index], upcard: index % 2 ? 'AD' : 1 })),
  );
  for (const answer of answers) expect(answer).toEqual({ best: 'surrender', ev: answers[0].ev });
  expect(
    (await ok(analyse({ rules: { splitBy: 'rank' }, cards: ['J', 'Q'], upcard: 6 }))).ev.split,
  ).toBeUndefined();
});

test.each([
  [{ cards: ['K', 'K', '5'], upcard: 6 }, '/cards'],
  [{ rules: { decks: 1 }, cards: ['A', 'A', 'A', 'A'], upcard: 'A' }, '/upcard'],
  [{ cards: [5, 6], upcard: 6, remaining: Array(10).fill(0) }, '/remaining'],
  [{ cards: [5, 11], upcard: 6 }, '/cards'],
])('%j is impossible', async (body, pointer) => {
  expect((await analyse(body)).body).toMatchObject({ status: 400, errors: [{ pointer }] });
});

test.each([
  [{ tableId: 'double-exposure' }, '/dealerSecondCard'],
  [{ tableId: 'switch', phase: 'switch' }, '/otherCards'],
])('%j is told that it lacks %s', async (body, pointer) => {
  const { errors } = (await analyse({ cards: ['K', '9'], upcard: 'K', ...body })).body;
  expect(errors).toEqual([{ pointer, detail: expect.stringMatching(/^is required: /) }]);
});

test('a switch of two equal cards is declined', async () => {
  const { best, ev } = await ok(
    analyse({ tableId: 'switch', cards: ['K', '5'], otherCards: ['9', '5'], upcard: '9' }),
  );
  expect([best, ev.switch]).toEqual(['decline-switch', ev['decline-switch']]);
});

test('advice in every phase covers the legal actions, and in play gives the reference values', async () => {
  const table = await world.operator.table({ rules: { surrender: 'early' } });
  let view = await player.deal(await player.open({ tableId: table.id }), 'TS AD 6H 5C');
  for (const [best, action] of [
    ['surrender', 'decline-surrender'],
    ['decline-insurance', 'decline-insurance'],
  ]) {
    const answer = await ok(advice(view));
    expect([answer.best, Object.keys(answer.ev)]).toEqual([best, view.legalActions]);
    view = await ok(player.act(view, action));
  }
  const { ev } = decisions.cases.find(
    (row) =>
      row.ruleSet === 'base' && !row.remaining && row.upcard === 1 && row.cards.toSorted().join() === '10,6',
  );
  expect((await ok(advice(view))).ev.hit).toBeCloseTo(ev.hit, 9);
  expect(await outcome(advice(await player.finish(view)))).toBe('409 no-round');
});

test('advice from a lasting shoe counts the cards of earlier rounds, where the table allows it', async () => {
  const rules = { penetrationPercent: 75 };
  const session = await player.open({ tableId: (await world.operator.table({ rules, advice: true })).id });
  const earlier = (await player.play(session)).round.events.flatMap(({ card }) => card ?? []);
  const view = await player.deal(session, 'TS 9D 6H 5C');
  const remaining = [...Array(9).fill(24), 96];
  for (const [rank] of [...earlier, 'TS', '9D', '6H']) remaining[('A23456789'.indexOf(rank) + 10) % 10]--;
  expect(await ok(advice(view))).toEqual(await ok(analyse({ cards: [10, 6], upcard: 9, remaining })));
});

test('a table without advice gives it only to a sandbox player in a private session', async () => {
  const live = await world.livePlayer();
  const { id: tableId } = await world.operator.table({ rules: { penetrationPercent: 75 } });
  const refused = [
    live.get(`/v1/sessions/${(await live.open({ tableId })).id}/advice`),
    advice(await player.open({ tableId: 'las-vegas', shared: true })),
  ];
  expect(await Promise.all(refused.map(outcome))).toEqual(['403 forbidden', '403 forbidden']);
  const view = await player.deal(await player.open({ tableId: 'las-vegas' }), 'TS 9D TH 5C');
  expect((await ok(advice(view))).best).toBe('stand');
});

test("one player's flood of questions is refused to that player, while a report and another player are served", async () => {
  const [greedy, other] = [await world.signUp(), await world.livePlayer()];
  const table = await world.operator.table({ rules: { decks: 3 } });
  await other.play(await other.open({ tableId: table.id }));
  const edge = (by, rules) => outcome(by.post('/v1/analysis/house-edge', { rules }));

  const flood = Array.from({ length: 48 }, (_, index) =>
    edge(greedy, {
      decks: 1 + (index % 8),
      maxHands: 1 + (Math.floor(index / 8) % 2),
      surrender: ['none', 'late', 'early'][Math.floor(index / 16)],
    }),
  );
  // The first refusal shows that the player's queue is full.
  await Promise.any(flood.map(async (reply) => expect(await reply).toBe('503 unavailable')));
  const served = [outcome(world.auditor.get('/v1/reports/returns')), edge(other, { decks: 5 })];
  expect(await Promise.all(served)).toEqual(['200', '200']);
  expect(new Set(await Promise.all(flood))).toEqual(new Set(['200', '503 unavailable']));
});

describe("a session's unseen cards", () => {
  const deepTable = async (terms) =>
    (await world.operator.table({ rules: { decks: 2, penetrationPercent: 75 }, ...terms })).id;

  test('are the same in a reply, a read, a list and a stream, and in a retry after the shoe is retired', async () => {
    const own = await world.signUp();
    const session = await own.open({ tableId: await deepTable() });
    expect(session.shoe.unseen).toEqual([8, 8, 8, 8, 8, 8, 8, 8, 8, 32]);
    const stream = await watchAs(own, session);
    await own.play(session);
    const key = freshKey();
    let view = await ok(own.bet(session, {}, key));
    const first = view;
    const { unseen, cardsLeft } = view.shoe;
    expect(sum(unseen)).toBe(cardsLeft + Number(view.round.phase !== 'settled'));
    for (const other of [
      await world.auditor.session(session),
      (await own.read('/v1/sessions')).data[0],
      await stream.until(({ version }) => version === first.version),
    ])
      expect(other.shoe).toEqual(view.shoe);
    stream.close();
    for (view = await own.finish(view); view.shoe.number === 1;) view = await own.play(session);
    expect(view.shoe.unseen).toEqual(session.shoe.unseen);
    expect(await ok(own.bet(session, {}, key))).toEqual(first);
  });

  test('do not depend on the hole card, and are never below zero', async () => {
    const tableId = (await world.operator.table({ rules: { decks: 1 } })).id;
    for (const hole of ['5C', 'KC']) {
      const view = await player.deal(
        await player.open({ tableId }),
        `2S 9D 2S ${hole} 2S 2S 2S`,
        'hit hit hit',
      );
      expect(view.shoe.unseen).toEqual([4, 0, 4, 4, 4, 4, 4, 4, 3, 16]);
    }
  });

  test('are shown only where the session gives advice', async () => {
    const [live, tableId] = [await world.livePlayer(), await deepTable()];
    for (const view of [
      await live.play(await live.open({ tableId })),
      await player.open({ tableId, shared: true }),
    ])
      for (const shown of [view, await world.auditor.session(view)])
        expect(shown.shoe).not.toHaveProperty('unseen');
    expect((await live.open({ tableId: await deepTable({ advice: true }) })).shoe.unseen).toHaveLength(10);
  });
});
