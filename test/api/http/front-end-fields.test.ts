import { bodyOf, eventually, keyed, ok } from '../../support/api.js';
import { ACE_UP, betOf, EIGHTS } from '../../support/hands.js';
import { useService } from '../../support/service.js';

const world = useService({
  FRAME_ANCESTORS: 'https://casino.example, https://*.partner.example',
  PUBLIC_URL: 'https://play.example/',
});
let player, session;

beforeEach(async () => {
  player = await world.signUp();
  session = await player.open();
});

test('a session says whose it is, what its shoe holds and what each action costs', async () => {
  const table = await world.operator.table({ rules: { decks: 2, penetrationPercent: 75 } });
  const lasting = await player.open({ tableId: table.id });
  expect(lasting).toMatchObject({
    ownerId: player.id,
    closedAt: null,
    closedBecause: null,
    shoe: { cardsLeft: 104 },
  });
  const { shoe, costs } = await player.play(lasting);
  expect([shoe.cardsLeft, costs]).toEqual([104 - shoe.cardsDealt, {}]);
  expect((await player.deal(session, EIGHTS)).costs).toMatchObject({
    hit: 0,
    stand: 0,
    double: 1000,
    split: 1000,
  });
  expect((await player.deal(await player.open(), ACE_UP)).costs).toEqual({
    insurance: 500,
    'decline-insurance': 0,
  });
});

test('a session says which actions the balance or a loss limit cannot pay for', async () => {
  expect(await player.deal(session, EIGHTS)).not.toHaveProperty('shortfall');
  await world.operator.limit(player, { dailyLoss: 2100 });
  expect((await player.deal(await player.open(), ACE_UP)).shortfall).toEqual({
    cause: 'loss-limit',
    left: 100,
    needs: { insurance: 500 },
  });
  const poor = await world.signUp();
  const bets = [1, 2].map((seat) => ({ seat, amount: 40_000 }));
  expect((await poor.deal(await poor.open(), '8S 9S 6D 8H 9H TC', '', { bets })).shortfall).toEqual({
    cause: 'balance',
    left: 20_000,
    needs: { double: 40_000, split: 40_000 },
  });
});

test('a session says when and why it closed', async () => {
  const [byStaff, shared, idle] = [
    await player.open(),
    await player.open({ shared: true }),
    await player.open(),
  ];
  const before = await world.now();
  const close = () => ok(player.send('delete', `/v1/sessions/${session.id}`, undefined, keyed('close')));
  const closed = [
    await close(),
    await ok(world.operator.delete(`/v1/sessions/${byStaff.id}`)),
    await ok(player.leave(shared, 1)),
  ];
  expect(await close()).toEqual(closed[0]);
  await world.passTime(86_400);
  await eventually(async () => (await player.session(idle)).status === 'closed');
  for (const view of closed)
    expect(await player.session(view)).toMatchObject({
      closedAt: view.closedAt,
      closedBecause: view.closedBecause,
    });
  closed.push(await player.session(idle));
  expect(closed.map(({ closedBecause, closedAt }) => [closedBecause, closedAt >= before])).toEqual(
    ['player', 'staff', 'empty', 'abandoned'].map((cause) => [cause, true]),
  );
});

test('problems about funds and limits carry their numbers', async () => {
  expect(await bodyOf(player.bet(session, betOf(10)))).toMatchObject({
    minBet: 100,
    maxBet: 50_000,
    betStep: 10,
  });
  await ok(world.operator.transfer(player, 'withdrawal', 98_500));
  expect(await bodyOf(player.bet(session, betOf(2000)))).toMatchObject({ balance: 1500, needed: 2000 });
  await player.deal(session, ACE_UP);
  expect(await bodyOf(player.act(session, 'insurance', { amount: 501 }))).toMatchObject({
    maxInsurance: 500,
  });
  await ok(player.act(session, 'decline-insurance'));
  expect(await bodyOf(player.act(session, 'double'))).toMatchObject({ balance: 500, needed: 1000 });
  expect(await bodyOf(world.operator.transfer(player, 'withdrawal', 501))).toMatchObject({
    balance: 500,
    needed: 501,
  });
});

test('a launch link starts with PUBLIC_URL', async () => {
  expect((await world.operator.launch(player)).url).toMatch(/^https:\/\/play\.example\/#/);
});

test('FRAME_ANCESTORS may embed the pages, and nothing else', async () => {
  const framing = async (path) => {
    const { headers } = await fetch(world.url + path, { method: 'HEAD' });
    return [
      /frame-ancestors ([^;]*)/.exec(headers.get('content-security-policy'))[1],
      headers.get('x-frame-options'),
    ];
  };
  expect(await framing('/')).toEqual(['https://casino.example https://*.partner.example', null]);
  for (const path of ['/docs', '/v1/tables']) expect(await framing(path)).toEqual(["'none'", 'DENY']);
});
