import { keyed, ok, outcome, sum, times } from '../../support/api.js';
import { allScenarios, words } from '../../support/reference.js';
import { useService } from '../../support/service.js';

const world = useService();
let player, session;

beforeEach(async () => {
  player = await world.signUp();
  session = await player.open();
});

test.each(allScenarios())('$name', async ({ rules, bets, cards, actions, net }) => {
  session = await player.open({ tableId: (await world.operator.table({ rules })).id });
  let view = await player.deal(session, cards, '', { bets: bets.map((amount) => ({ amount })) });
  for (const action of words(actions)) {
    if (action.startsWith('!')) {
      const { body } = await player.act(session, action.slice(1));
      expect(body).toMatchObject({ code: 'illegal-action', legalActions: view.legalActions });
      expect(await player.session(session)).toEqual(view);
    } else {
      view = await ok(player.act(session, action));
    }
  }
  expect(view.round.seats.map((seat) => seat.net)).toEqual(net);
  expect(view.balance).toBe(100_000 + sum(net));
  expect((await player.verification(view.round)).status).toBe('stacked');
});

test('swapping the hidden cards changes no reply', async () => {
  const repliesWith = async (hidden) => {
    const own = await world.signUp();
    const view = await own.deal(await own.open(), `TS AD 6H ${hidden}`, 'decline-insurance');
    const paths = [`sessions/${view.id}`, `rounds/${view.round.id}`, `rounds/${view.round.id}/verification`];
    for (const route of ['rounds', 'rounds/export'])
      paths.push(`${route}?sessionId=${view.id}`, `${route}?sessionId=${view.id}&outcome=lose`);
    const replies = [own.get(`/v1/sessions/${view.id}/advice`), own.act(view, 'split')];
    for (const caller of [own, world.operator])
      replies.push(...paths.map((path) => caller.get(`/v1/${path}`)));
    const texts = (await Promise.all(replies)).map(({ text }) => text);
    return [JSON.stringify(view), ...texts].map((text) =>
      text.replace(/"([0-9a-f-]{36}|[0-9a-f]{64}|\d{4}-[\dT:.-]+Z)"/g, '…'),
    );
  };
  expect(await repliesWith('2C 5C')).toEqual(await repliesWith('9S KD'));
});

test('a round shows the upcard alone, and pays at settlement', async () => {
  const dealt = await player.deal(session, '8S 9D 8H TC 3D KS TH', 'split');
  expect(dealt).toMatchObject({ version: 2, balance: 98_000, legalActions: ['hit', 'stand', 'double'] });
  expect(dealt.round).toMatchObject({
    number: 1,
    turn: { seat: 1, hand: 0 },
    dealer: { cards: ['9D'], total: 9 },
  });
  expect(dealt.round.seats[0].hands.map((hand) => hand.cards)).toEqual([['8S', '3D'], ['8H']]);

  await ok(player.act(session, 'Double-Down'));
  const { round } = await ok(player.act(session, 'stand'));
  expect(round.seats[0]).toMatchObject({ bet: 1000, wagered: 3000, payout: 4000, net: 1000 });
  expect(round.events.slice(0, dealt.round.events.length)).toEqual(dealt.round.events);
  const entries = (await player.ledger()).map(({ type, amount }) => `${type} ${amount}`);
  expect(entries).toEqual(['grant 100000', 'bet -1000', 'split -1000', 'double -1000', 'payout 4000']);
});

test('side bets are paid whatever the hand does', async () => {
  session = await player.open({ tableId: 'las-vegas' });
  const bets = [{ amount: 1000, sideBets: { luckyLucky: 10, perfectPairs: 100 } }];
  const { round } = await player.deal(session, '8S KD 8C TC', 'surrender', { bets });
  expect(round.seats[0]).toMatchObject({ wagered: 1110, payout: 500 + 1300 });
  expect(round.seats[0].sideBets).toEqual([
    { type: 'perfectPairs', amount: 100, outcome: 'same-colour', payout: 1300 },
    { type: 'luckyLucky', amount: 10, outcome: 'lose', payout: 0 },
  ]);
  expect((await player.ledger()).map(({ type }) => type)).toEqual([
    'grant',
    'bet',
    'side-bet',
    'side-bet',
    'payout',
  ]);
});

test('a seed is committed before the bet and comes out when its shoe is retired', async () => {
  const { round, shoe } = await player.play(session, { clientSeed: 'mine' });
  expect(session.shoe).toMatchObject({ number: 1, cardsDealt: 0, serverSeed: null });
  expect(round.shoe).toMatchObject({
    serverSeedHash: session.shoe.serverSeedHash,
    clientSeed: 'mine',
    serverSeed: expect.any(String),
  });
  expect(shoe).toMatchObject({ number: 2, cardsDealt: 0, serverSeed: null });
});

test('a shoe of several rounds keeps its seed and its first client seed until it is retired', async () => {
  const table = await world.operator.table({ rules: { decks: 1, penetrationPercent: 90 } });
  const bets = Array(7).fill({ amount: 100 });
  let view = await player.play(await player.open({ tableId: table.id }), { bets, clientSeed: 'first' });
  const first = view.round;
  expect([first.shoe.serverSeed, (await player.verification(first)).status]).toEqual([null, 'pending']);
  while (view.shoe.number === 1) view = await player.play(view, { bets, clientSeed: 'later' });

  for (const round of await player.all(`/v1/rounds?sessionId=${view.id}`)) {
    expect(round.shoe).toMatchObject({ clientSeed: 'first', serverSeed: view.round.shoe.serverSeed });
    expect((await player.verification(round)).status).toBe('verified');
  }
  expect((await player.read(`/v1/rounds/${first.id}`)).hash).toBe(first.hash);
});

test('a session closes between rounds only, and then takes nothing', async () => {
  const close = () => player.delete(`/v1/sessions/${session.id}`);
  expect(await outcome(player.act(session, 'hit'))).toBe('409 no-round');
  await player.deal(session, 'TS 9D 9H 8C');
  expect([await outcome(close()), await outcome(player.bet(session))]).toEqual([
    '409 round-in-progress',
    '409 round-in-progress',
  ]);
  await ok(player.act(session, 'stand'));
  expect(await ok(close())).toMatchObject({ status: 'closed', shoe: { serverSeed: expect.any(String) } });
  expect([await outcome(close()), await outcome(player.bet(session))]).toEqual([
    '409 session-closed',
    '409 session-closed',
  ]);
});

test.each([
  [[{ amount: 90 }], '422 bet-out-of-limits'],
  [[{ amount: 50_010 }], '422 bet-out-of-limits'],
  [[{ amount: 105 }], '422 bet-out-of-limits'],
  [[{ amount: 100, sideBets: { perfectPairs: 10 } }], '422 bet-out-of-limits'],
  [Array(3).fill({ amount: 50_000 }), '422 insufficient-funds'],
  [[{ amount: 100, seat: 2 }, { amount: 100 }], '400 invalid-request'],
])('the bets %j get %s', async (bets, expected) => {
  expect(await outcome(player.bet(session, { bets }))).toBe(expected);
  expect(await player.session(session)).toEqual(session);
});

test('what the balance cannot cover is not listed, until a deposit covers it', async () => {
  await ok(world.operator.transfer(player, 'withdrawal', 98_700));
  await player.deal(session, '8S AD 8H 7C');
  expect(await outcome(player.act(session, 'insurance', { amount: 501 }))).toBe('422 bet-out-of-limits');
  const view = await ok(player.act(session, 'insurance'));
  expect([view.round.seats[0].insurance, view.legalActions]).toEqual([300, ['hit', 'stand', 'surrender']]);
  expect(await outcome(player.act(session, 'split'))).toBe('422 insufficient-funds');
  await ok(world.operator.transfer(player, 'deposit', 1000));
  expect(await player.session(session)).toMatchObject({
    version: view.version,
    legalActions: ['hit', 'stand', 'double', 'split', 'surrender'],
  });
});

test('only a sandbox player in a private session may stack cards', async () => {
  const live = await world.livePlayer();
  expect(await outcome(live.bet(await live.open(), { stackedCards: ['AS'] }))).toBe('403 forbidden');
  expect(await outcome(player.bet(await player.open({ shared: true }), { stackedCards: ['AS'] }))).toBe(
    '403 forbidden',
  );
});

test('a retired table lets its round finish and takes no more', async () => {
  const { id } = await world.operator.table();
  session = await player.deal(await player.open({ tableId: id }), 'TS 9D 9H 8C');
  expect((await ok(world.operator.delete(`/v1/tables/${id}`))).retiredAt).not.toBeNull();
  expect((await ok(player.act(session, 'stand'))).balance).toBe(101_000);
  expect(await outcome(player.bet(session))).toBe('409 table-retired');
  expect(await outcome(player.post('/v1/sessions', { tableId: id }))).toBe('409 table-retired');
});

test('a player has at most 100 open sessions, however fast it asks', async () => {
  const outcomes = await times(105, () => outcome(player.post('/v1/sessions')));
  expect(outcomes.filter((result) => result === '201')).toHaveLength(99);
  expect(new Set(outcomes)).toEqual(new Set(['201', '409 too-many-sessions']));
});

describe('retries', () => {
  test('expectedVersion stops a double click and a version from the future', async () => {
    const { version } = await player.deal(session, '2S 9D 3H 8C 2D 2C');
    expect(await outcome(player.act(session, 'hit', { expectedVersion: version + 1 }))).toBe(
      '409 stale-version',
    );
    expect(await outcome(player.act(session, 'hit', { expectedVersion: version }))).toBe('200');
    expect(await outcome(player.act(session, 'hit', { expectedVersion: version }))).toBe('409 stale-version');
  });

  test('the same key and request gives the first reply, however the body is spelt', async () => {
    const body = { stackedCards: ['TS', '9D', '9H', '8C'], expectedVersion: 0 };
    const first = await player.bet(session, body, keyed('k 1'));
    await ok(player.act(session, 'stand'));
    const respelt = { expectedVersion: 0, clientSeed: null, stackedCards: ['10s', '9d', '9h', '8c'] };
    const again = await player.bet({ id: session.id.toUpperCase() }, respelt, keyed('"k 1"'));
    expect([again.status, again.text, again.headers['idempotent-replayed']]).toEqual([
      201,
      first.text,
      'true',
    ]);
    expect(first.headers['idempotent-replayed']).toBeUndefined();
    expect(await player.balance()).toBe(101_000);
  });

  test('the replies that settled a round and closed a session are given again as they were', async () => {
    const { id } = await player.open({ tableId: 'las-vegas' });
    const stand = () => player.act({ id }, 'stand', {}, keyed('stand'));
    const close = () => player.send('delete', `/v1/sessions/${id}`, undefined, keyed('close'));
    await player.deal({ id }, 'TS 9D 9H 8C');
    const settled = await stand();
    await player.deal({ id }, 'TS 9D 9H TC', 'stand');
    const closed = await close();

    expect([settled.body.round.shoe.serverSeed, closed.body.round.shoe.serverSeed]).toEqual([
      null,
      expect.any(String),
    ]);
    expect([(await stand()).text, (await close()).text]).toEqual([settled.text, closed.text]);
  });

  test("a key is its caller's, is for one request, and is not spent by a refusal", async () => {
    expect(await outcome(player.bet(session, { bets: [{ amount: 1 }] }, keyed('k')))).toBe(
      '422 bet-out-of-limits',
    );
    expect(await outcome(player.bet(session, {}, keyed('k')))).toBe('201');
    expect(await outcome(player.bet(session, { clientSeed: 'x' }, keyed('k')))).toBe(
      '422 idempotency-key-reused',
    );
    expect(await outcome(player.bet(await player.open(), {}, keyed('k')))).toBe('422 idempotency-key-reused');
    expect(await outcome((await world.signUp()).post('/v1/sessions', {}, keyed('k')))).toBe('201');
  });
});
