import { BlackjackClient } from '../../src/client/index.js';
import { ok } from '../support/api.js';
import { useService } from '../support/service.js';

const world = useService();
let player, client;

beforeEach(async () => {
  player = await world.signUp();
  client = new BlackjackClient({ baseUrl: world.url, token: 'one that has ended' });
  await client.redeem((await world.operator.launch(player)).code);
});

test('the client plays as the launched player until it signs out, which ends no other token', async () => {
  expect((await client.me()).id).toBe(player.id);
  const copy = new BlackjackClient({ baseUrl: world.url, token: client.token });
  await client.signOut();
  expect(client.token).toBeUndefined();
  await expect(copy.me()).rejects.toMatchObject({ code: 'unauthorized' });
  await ok(player.get('/v1/players/me'));
});

test('it refills a player that has run out', async () => {
  await expect(client.refill()).rejects.toMatchObject({ code: 'no-refill' });
  await ok(world.operator.cashOut(player));
  expect((await client.refill()).balanceAfter).toBe(100_000);
});

test('watching yields a balance changed elsewhere, and fails when the token ends', async () => {
  const session = await client.openSession();
  const stream = client.watch(session.id);
  expect((await stream.next()).value).toEqual(session);
  await ok(world.operator.transfer(player, 'deposit', 5));
  expect((await stream.next()).value).toEqual({ ...session, balance: 100_005 });
  await world.operator.newToken(player);
  await expect(stream.next()).rejects.toMatchObject({ code: 'unauthorized' });
});
