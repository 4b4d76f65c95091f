import { Api, bodyOf, eventually, keyed, ok, outcome, times } from '../../support/api.js';
import { useService } from '../../support/service.js';

const world = useService({ WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' });
const SCOPES = ['keys', 'accounts', 'webhooks', 'read'];
const NONE = { keys: 0, tokens: 0, launches: 0, webhooks: 0, wallets: 0 };

const revoke = ({ id }, query = '', by = world.operator, headers) =>
  by.delete(`/v1/keys/${id}${query}`, undefined, headers);
const works = async (caller, path = '/v1/keys/current') => (await caller.get(path)).status === 200;
const signedIn = (player) => works(player, '/v1/players/me');
const hasWebhook = async (id) =>
  (await world.operator.all('/v1/webhooks')).some((webhook) => webhook.id === id);

/** Three tokens, each made in another way, a launch code and a webhook that has nothing to deliver. */
async function belongingsOf(key) {
  const created = await ok(key.post('/v1/players', { name: 'Made' }));
  const player = new Api(world.url, created.token, created.id);
  const launched = await ok(world.anyone.redeem((await key.launch(player)).code));
  const tokens = [
    player,
    await key.newToken(player, { keepOthers: true }),
    new Api(world.url, launched.token),
  ];
  const { code } = await key.launch(player);
  const { id } = await ok(key.post('/v1/webhooks', { url: `${world.url}/nowhere`, types: ['round'] }));
  return async () => [
    ...(await Promise.all(tokens.map(signedIn))),
    (await world.anyone.redeem(code)).status === 201,
    await hasWebhook(id),
  ];
}

test('what a key made ends with it, to any depth, and nothing else does', async () => {
  const [leaked, other] = [await world.operator.newKey(SCOPES), await world.operator.newKey(SCOPES)];
  const child = await leaked.newKey(SCOPES);
  const grandchild = await child.newKey(SCOPES);
  const [near, deep, others] = [
    await belongingsOf(leaked),
    await belongingsOf(grandchild),
    await belongingsOf(other),
  ];

  const ended = { keys: 2, tokens: 6, launches: 2, webhooks: 2, wallets: 0 };
  const first = await ok(revoke(leaked, '', world.operator, keyed('revoke-1')));
  expect(first).toMatchObject({ ended, handedOver: NONE });
  expect(await Promise.all([leaked, child, grandchild, other].map((key) => works(key)))).toEqual([
    false,
    false,
    false,
    true,
  ]);
  expect([...(await near()), ...(await deep())]).not.toContain(true);
  expect(await others()).not.toContain(false);

  expect(await ok(revoke(leaked, '', world.operator, keyed('revoke-1')))).toEqual(first);
  expect(await ok(revoke(leaked))).toEqual({ ...first, ended: NONE });
  const log = await world.auditor.all(`/v1/operator-log?subjectId=${leaked.id}&action=key-revoked`);
  const place = { id: expect.any(String), next: expect.any(Number) };
  expect(log).toMatchObject([{ details: { ...ended, endedWebhooks: [place, place] } }]);
});

test.each(['the operator', 'the old key'])(
  'a successor that %s made takes over, until it is revoked itself',
  async (maker) => {
    const old = await world.operator.newKey(SCOPES);
    const next = await (maker === 'the old key' ? old : world.operator).newKey(SCOPES);
    const child = await old.newKey(['read']);
    const [kept, later] = [await belongingsOf(old), await belongingsOf(old)];

    const handedOver = { keys: 1, tokens: 6, launches: 2, webhooks: 2, wallets: 0 };
    expect(await ok(revoke(old, `?successor=${next.id}`))).toMatchObject({ ended: NONE, handedOver });
    // A careless repeat must not undo the rotation.
    expect(await ok(revoke(old))).toMatchObject({ ended: NONE });
    expect([await works(old), await works(next), await works(child)]).toEqual([false, true, true]);
    expect(await kept()).not.toContain(false);

    // Looking at what was kept has turned one launch code into a token.
    expect((await ok(revoke(next))).ended).toEqual({
      keys: 1,
      tokens: 7,
      launches: 1,
      webhooks: 2,
      wallets: 0,
    });
    expect([await works(child), ...(await later())]).not.toContain(true);
  },
);

test('a successor that is misspelt, empty, unknown, revoked, expired or the key itself ends nothing', async () => {
  const [key, gone] = [await world.operator.newKey(SCOPES), await world.operator.newKey(SCOPES)];
  await ok(revoke(gone));
  const expiresAt = new Date(Date.parse(await world.now()) + 60_000).toISOString();
  const expired = await ok(world.operator.post('/v1/keys', { name: 'Brief', scopes: SCOPES, expiresAt }));
  await world.passTime(60);
  const ids = ['', 'next', '00000000-0000-7000-8000-000000000000', gone.id, expired.id, key.id];
  for (const query of [`?sucessor=${gone.id}`, ...ids.map((id) => `?successor=${id}`)])
    expect([query, await outcome(revoke(key, query))]).toEqual([query, '400 invalid-request']);
  expect(await works(key)).toBe(true);
});

test('a leaked key cannot pass what it made out of reach of its own revocation', async () => {
  const [leaked, honest] = [await world.operator.newKey(SCOPES), await world.operator.newKey(SCOPES)];
  const middle = await leaked.newKey(SCOPES);
  const hidden = await middle.newKey(SCOPES);
  for (const successor of [honest.id, 'operator'])
    expect(await outcome(revoke(middle, `?successor=${successor}`, leaked))).toBe('403 forbidden');
  for (const by of [leaked, middle, hidden])
    for (const successor of [honest.id, middle.id])
      expect(await outcome(revoke(leaked, `?successor=${successor}`, by))).toBe('403 forbidden');
  await ok(revoke(middle, `?successor=${hidden.id}`, leaked));
  expect((await ok(revoke(leaked))).ended.keys).toBe(1);
  expect(await works(hidden)).toBe(false);
});

test('a key cannot end a stronger one by revoking the weak key that took it over', async () => {
  const [old, weak] = [await world.operator.newKey(SCOPES), await world.operator.newKey(['keys'])];
  const strong = await old.newKey(SCOPES);
  await ok(revoke(old, `?successor=${weak.id}`));
  expect(await outcome(revoke(weak, '', weak))).toBe('403 forbidden');
  await ok(revoke(weak, '?successor=operator'));
  expect(await works(strong)).toBe(true);
});

test('nothing that a key makes during its revocation outlives it', async () => {
  const leaked = await world.operator.newKey(SCOPES);
  const making = times(6, async () => {
    const made = [];
    for (
      let reply;
      made.length < 200 &&
      (reply = await bodyOf(leaked.post('/v1/keys', { name: 'More', scopes: ['read'] }))).key;
    )
      made.push(new Api(world.url, reply.key));
    return made;
  });
  await eventually(
    async () => (await world.auditor.all(`/v1/operator-log?actorId=${leaked.id}`)).length > 12,
  );
  const { ended } = await ok(revoke(leaked));
  const made = (await making).flat();
  expect(ended.keys).toBe(made.length);
  for (const key of made) expect(await works(key)).toBe(false);
});

test('more tokens than one commit deletes are gone by the reply', async () => {
  const [key, player] = [await world.operator.newKey(SCOPES), await world.livePlayer(0)];
  await world.sql(
    `INSERT INTO tokens (hash, player_id, id, created_at, made_by)
     SELECT 'many' || n, $1, gen_random_uuid(), now(), $2 FROM generate_series(1, 12000) n`,
    [player.id, key.id],
  );
  expect((await ok(revoke(key))).ended.tokens).toBe(12_000);
  expect((await world.sql('SELECT FROM tokens WHERE player_id = $1', [player.id])).rowCount).toBe(1);
  const [entry] = await world.auditor.all(`/v1/operator-log?action=key-revoked&subjectId=${key.id}`);
  expect(entry.details.tokensLeft).toBe(true);
});
