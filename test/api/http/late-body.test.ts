import { once } from 'node:events';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { ok, outcome } from '../../support/api.js';
import { useService } from '../../support/service.js';

const world = useService();
const BET = { bets: [{ amount: 1000 }] };

/** Sends the headers, lets `meanwhile` happen, and only then sends the body. */
async function postLate(player, path, body, meanwhile) {
  const request = http.request(player.url + path, {
    method: 'POST',
    agent: false,
    headers: {
      authorization: `Bearer ${player.token}`,
      'content-type': 'application/json',
      expect: '100-continue',
    },
  });
  const replied = once(request, 'response');
  await once(request, 'continue');
  // The late request's token is looked up before this one's.
  await player.balance();
  await meanwhile();
  request.end(JSON.stringify(body));
  const [reply] = await replied;
  return { status: reply.statusCode, body: await json(reply) };
}

describe.each([
  ['a private session that the replica remembers', false],
  ['a shared session', true],
])('a bet whose body comes late, in %s', (_, shared) => {
  let table, player, session;
  const betLate = (meanwhile, body = BET) =>
    postLate(player, `/v1/sessions/${session.id}/bets`, body, meanwhile);
  const replaceToken = () => ok(world.operator.post(`/v1/players/${player.id}/tokens`));
  const version = async () => (await world.auditor.session(session)).version;

  beforeEach(async () => {
    table = await world.operator.table({ betSeconds: 3 });
    player = await world.livePlayer();
    session = await player.play(await player.open({ tableId: table.id, shared }));
  });

  test.each([
    ['good', BET],
    ['bad', { bets: 'none' }],
  ])('is refused if its token was replaced, with a %s body', async (_, body) => {
    expect(await outcome(betLate(replaceToken, body))).toBe('401 unauthorized');
    expect(await version()).toBe(session.version);
  });

  test('is refused if its table was retired', async () => {
    const retire = () => ok(world.operator.delete(`/v1/tables/${table.id}`));
    expect(await outcome(betLate(retire))).toBe('409 table-retired');
    expect(await version()).toBe(session.version);
  });

  test('has the time of its body, and opens no window that has already closed', async () => {
    if (shared) await ok((await world.livePlayer()).sit(session));
    let sentAt;
    const { round } = await ok(betLate(async () => (sentAt = await world.passTime(6).then(world.now))));
    const stake = (await player.ledger()).find(({ roundId }) => roundId === round.id);
    for (const time of [round.startedAt, stake.createdAt])
      expect(Date.parse(time)).toBeGreaterThanOrEqual(Date.parse(sentAt));
    if (shared) expect(Date.parse(round.deadline)).toBe(Date.parse(round.startedAt) + 3000);
  });
});

test('a token that was replaced before the body came opens no session', async () => {
  const player = await world.livePlayer();
  const replaceToken = () => ok(world.operator.post(`/v1/players/${player.id}/tokens`));
  expect(await outcome(postLate(player, '/v1/sessions', {}, replaceToken))).toBe('401 unauthorized');
});
