import { WEB_CRYPTO } from '../../src/client/hashes.js';
import { BlackjackClient, Witness } from '../../src/client/index.js';
import { shuffledCards } from '../../src/client/shuffle.js';
import { ok, passively } from '../support/api.js';
import { reference, words } from '../support/reference.js';
import { useService } from '../support/service.js';

const world = useService();
const OTHER_SEED = 'ab'.repeat(32);

/** A player, for whom `alter` may change each request's body and each reply's text, as a crooked house would. */
async function witnessAt(
  tableId,
  { request: alterRequest, reply: alterReply, session: joined, shared } = {},
) {
  const send = async (request) => {
    const body =
      alterRequest && request.url.endsWith('/bets') && JSON.stringify(alterRequest(await request.json()));
    const response = await fetch(body ? new Request(request, { body }) : request);
    if (!alterReply) return response;
    const reply = await response.json();
    if (reply.round?.phase === 'settled') alterReply(reply.round);
    return Response.json(reply, { status: response.status });
  };
  const client = new BlackjackClient({ baseUrl: world.url, fetch: send });
  await client.signUp('Witness');
  const { rules } = await world.anyone.read(`/v1/tables/${tableId}`);
  const seat = { client, rules, witness: new Witness(client, rules) };
  seat.session = await (joined ? client.takeSeat(joined.id) : client.openSession({ tableId, shared }));
  seat.finish = async () => {
    while (seat.session.legalActions.length > 0)
      seat.session = await client.act(seat.session, passively(seat.session.legalActions));
  };
  seat.play = async (options) => {
    seat.session = await seat.witness.bet(seat.session, [{ amount: 100 }], options);
    await seat.finish();
    return seat.witness.check(seat.session);
  };
  return seat;
}

const summary = (verdicts) => verdicts.map(({ number, status }) => `${number} ${status}`);

beforeAll(() =>
  ok(
    world.operator.post('/v1/tables', {
      id: 'short',
      live: false,
      rules: { decks: 1, penetrationPercent: 50 },
    }),
  ),
);

test("the client's own shuffle gives the reference vectors", async () => {
  for (const { decks, variant, firstCard = 0, cards, ...seeds } of reference('shuffle-vectors').vectors) {
    const draw = { ...seeds, firstCard, count: words(cards).length };
    expect(await shuffledCards({ decks, variant }, draw, WEB_CRYPTO)).toEqual(words(cards));
  }
});

test.each(['classic', 'spanish-21', 'double-exposure', 'switch'])(
  'each round of %s is verified, once',
  async (tableId) => {
    const seat = await witnessAt(tableId);
    expect(await seat.play()).toEqual([
      { roundId: seat.session.round.id, number: 1, status: 'verified', ownSeed: true },
    ]);
    expect(summary(await seat.play())).toEqual(['2 verified']);
    expect(await seat.witness.check(seat.session)).toEqual([]);
    expect(summary(await seat.play({ stackedCards: ['KS'] }))).toEqual(['3 stacked']);
  },
);

test('a damaged round fails, though it has no card that could be wrong', async () => {
  const seat = await witnessAt('classic');
  seat.session = await seat.witness.bet(seat.session, [{ amount: 100 }]);
  await seat.finish();
  await world.tamper(`UPDATE rounds SET events = 'damaged' WHERE id = '${seat.session.round.id}'`);
  const [first] = await seat.play();
  expect(first).toMatchObject({ number: 1, status: 'failed', fault: 'Its stored record is damaged.' });
});

test('the rounds of a long shoe wait for the cut card, or for the session to close, across a restart', async () => {
  const seat = await witnessAt('short');
  expect(summary(await seat.play())).toEqual(['1 pending']);
  seat.witness = new Witness(seat.client, seat.rules, {
    sightings: JSON.parse(JSON.stringify(seat.witness.sightings)),
  });
  let verdicts;
  while (seat.session.shoe.number === 1) verdicts = await seat.play();
  const { number } = seat.session.round;
  expect(verdicts).toEqual(
    Array.from({ length: number }, (_, index) =>
      expect.objectContaining({ number: index + 1, status: 'verified', ownSeed: true }),
    ),
  );

  await seat.play();
  await seat.play();
  const closed = await seat.client.closeSession(seat.session.id);
  expect(summary(await seat.witness.check(closed))).toEqual([
    `${number + 1} verified`,
    `${number + 2} verified`,
  ]);
});

test('at a shared table, only those who bet in the first round have a seed in the shoe', async () => {
  const host = await witnessAt('las-vegas', { shared: true });
  const playTogether = async (seats) => {
    for (const seat of seats)
      await seat.witness.bet(await seat.client.getSession(host.session.id), [{ amount: 100 }]);
    do {
      for (const seat of seats) {
        seat.session = await seat.client.getSession(host.session.id);
        await seat.finish();
      }
    } while (seats.at(-1).session.round.phase !== 'settled');
  };
  const guest = await witnessAt('las-vegas', host);
  await playTogether([host, guest]);
  const latecomer = await witnessAt('las-vegas', host);
  await playTogether([host, guest, latecomer]);
  await ok(world.operator.send('delete', `/v1/sessions/${host.session.id}`));

  const closed = await host.client.getSession(host.session.id);
  const found = async ({ witness }) =>
    (await witness.check(closed)).map(({ status, ownSeed }) => [status, ownSeed]);
  for (const seat of [host, guest])
    expect(await found(seat)).toEqual([
      ['verified', true],
      ['verified', true],
    ]);
  expect(await found(latecomer)).toEqual([['verified', false]]);
});

test.each([
  ['drops the seed', { request: (bet) => ({ ...bet, clientSeed: 'theirs' }) }, /leaves out the seed/],
  ['stacks the shoe', { request: (bet) => ({ ...bet, stackedCards: ['2S'] }) }, /stacked/],
  ['adds a seed', { reply: ({ shoe }) => (shoe.clientSeed += ',theirs') }, /client seed was changed/],
  [
    'swaps the shoe',
    { reply: ({ shoe }) => (shoe.serverSeedHash = OTHER_SEED) },
    /shoe is not the one sealed/,
  ],
  [
    'shows another seed',
    { reply: ({ shoe }) => (shoe.serverSeed = OTHER_SEED) },
    /seed that was shown is not/,
  ],
  ['hides the seed', { reply: ({ shoe }) => (shoe.serverSeed = null) }, /seed was not shown/],
  ['skips cards', { reply: ({ shoe }) => (shoe.firstCard = 2) }, /began 2 cards into the shoe, not 0/],
  [
    'changes a card',
    { reply: ({ events: [, first] }) => (first.card = first.card === '2S' ? '3S' : '2S') },
    /card 1 was [23]S/,
  ],
])('a house that %s is found out', async (_, alterations, fault) => {
  const seat = await witnessAt('classic', alterations);
  expect(await seat.play()).toEqual([
    expect.objectContaining({ status: 'failed', fault: expect.stringMatching(fault) }),
  ]);
});
