import { callersOf, ok, outcome } from '../support/api.js';
import { serve } from '../support/command.js';
import { freshDatabase } from '../support/database.js';
import { newSigningKey, recover } from '../support/recovering.js';

let database, service;

afterAll(async () => {
  await service?.stop();
  await database?.drop();
});

test('recovery ends staff keys and launch codes, and keeps restrictions and limits', async () => {
  database = await freshDatabase();
  service = await serve(database.env);
  const before = callersOf(service.url);
  const [player, key] = [await before.signUp(), await before.operator.newKey(['read'])];
  const session = await player.open();
  const limits = await player.limit(player, { dailyLoss: 5 });
  const exclusion = await ok(player.restrict(player, 'self-exclusion'));
  // Signed out, so that the launch code is all that the player has.
  await ok(player.delete('/v1/players/me/tokens/current'));
  const { code } = await before.operator.launch(player);
  await service.stop();

  const run = await recover(database.env);
  expect(run).toMatchObject({ code: 0, stdout: expect.stringContaining('Staff keys revoked: 1\n') });

  service = await serve({ ...database.env, ...newSigningKey() });
  const { anyone, operator } = callersOf(service.url);
  expect(await outcome(anyone.redeem(code))).toBe('401 unauthorized');
  expect(await outcome(key.at(service.url).get('/v1/players'))).toBe('401 unauthorized');
  expect((await operator.session(session)).closedBecause).toBe('recovery');
  expect(await operator.read(`/v1/players/${player.id}/limits`)).toEqual(limits);
  expect((await operator.read(`/v1/players/${player.id}`)).restrictions).toEqual([exclusion]);
});
