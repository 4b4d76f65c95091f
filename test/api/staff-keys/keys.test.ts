import { bodyOf, ok, outcome } from '../../support/api.js';
import { useService } from '../../support/service.js';

const world = useService();
const inSeconds = async (seconds) => new Date(Date.parse(await world.now()) + seconds * 1000).toISOString();
const listed = async ({ id }) => (await world.operator.all('/v1/keys')).find((key) => key.id === id);
const create = (by, body) => by.post('/v1/keys', { name: 'A key', scopes: ['read'], ...body });

test('a key is shown once, and stays in the list when revoked', async () => {
  const { status, body } = await create(world.operator, { name: 'Cashier', scopes: ['transfers'] });
  const { key, ...shown } = body;
  expect([status, typeof key]).toEqual([201, 'string']);
  expect(shown).toMatchObject({
    name: 'Cashier',
    scopes: ['transfers'],
    expiresAt: null,
    revokedAt: null,
    lastUsedAt: null,
  });
  expect(await listed(shown)).toEqual(shown);

  const reply = await ok(world.operator.delete(`/v1/keys/${shown.id}`));
  const { ended, handedOver, ...revoked } = reply;
  expect(revoked).toEqual({ ...shown, revokedAt: expect.any(String) });
  expect([await listed(shown), await ok(world.operator.delete(`/v1/keys/${shown.id}`))]).toEqual([
    revoked,
    reply,
  ]);
});

test('any key can read its own scopes', async () => {
  const expiresAt = await inSeconds(100);
  const cashier = await world.operator.newKey(['transfers'], { name: 'Till', expiresAt });
  expect(await cashier.read('/v1/keys/current')).toEqual({
    id: cashier.id,
    name: 'Till',
    scopes: ['transfers'],
    expiresAt,
  });
  expect(await world.auditor.read('/v1/keys/current')).toEqual({
    id: 'auditor',
    name: 'Auditor',
    scopes: ['read'],
    expiresAt: null,
  });
});

test('a key gives and revokes only scopes that it has, and the missing one is named', async () => {
  const keeper = await world.operator.newKey(['keys', 'read']);
  const stronger = await world.operator.newKey(['read', 'tables']);
  const refusal = { status: 403, code: 'forbidden', scope: 'tables' };
  expect(await bodyOf(create(keeper, { scopes: ['read', 'tables'] }))).toMatchObject(refusal);
  expect(await bodyOf(keeper.delete(`/v1/keys/${stronger.id}`))).toMatchObject(refusal);
  await ok(keeper.delete(`/v1/keys/${(await keeper.newKey(['read'])).id}`));
  await ok(keeper.delete(`/v1/keys/${keeper.id}`));
  expect(await outcome(create(keeper))).toBe('401 unauthorized');
});

test('a key expires, and makes none that outlives it', async () => {
  const expiresAt = await inSeconds(100);
  const keeper = await world.operator.newKey(['keys', 'read'], { expiresAt });
  expect(await outcome(create(keeper, { expiresAt: await inSeconds(101) }))).toBe('403 forbidden');
  const child = await keeper.newKey(['read']);
  expect((await listed(child)).expiresAt).toBe(expiresAt);
  await ok(child.get('/v1/players'));
  await world.passTime(100);
  for (const key of [keeper, child]) expect(await outcome(key.get('/v1/players'))).toBe('401 unauthorized');
});

test('lastUsedAt follows use', async () => {
  const key = await world.operator.newKey(['read']);
  for (let use = 0; use < 2; use++) {
    await world.passTime(120);
    const before = await world.now();
    await ok(key.get('/v1/players'));
    expect((await listed(key)).lastUsedAt >= before).toBe(true);
  }
});

test.each([{ scopes: [] }, { scopes: ['everything'] }, { name: '' }, { expiresAt: '2020-01-01T00:00:00Z' }])(
  'a key with %j is refused',
  async (body) => expect(await outcome(create(world.operator, body))).toBe('400 invalid-request'),
);

test('an unknown key cannot be revoked', async () => {
  for (const id of ['operator', crypto.randomUUID()])
    expect(await outcome(world.operator.delete(`/v1/keys/${id}`))).toBe('404 not-found');
});
