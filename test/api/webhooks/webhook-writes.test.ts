import { randomUUID } from 'node:crypto';
import { eventually, keyed, ok, outcome, times } from '../../support/api.js';
import { journalEnd } from '../../support/journal.js';
import { isSignedWith, useWebhooks } from '../../support/webhooks.js';

const { world, hook, endpoint } = useWebhooks();

/** Gives a function that sends the same request, with the same key, each time. */
function repeatable(method, path, body) {
  const headers = keyed(randomUUID());
  return () => world.operator.send(method, path, body, headers);
}

describe('a repeat with the same key', () => {
  test('makes one webhook and shows its secret again, also when the copies race', async () => {
    const send = repeatable('post', '/v1/webhooks', { url: (await endpoint()).url });
    const [first, ...repeats] = await times(4, () => ok(send()));
    expect(repeats).toEqual([first, first, first]);
    expect((await send()).headers['idempotent-replayed']).toBe('true');
    expect(await world.operator.all('/v1/webhooks')).toMatchObject([{ id: first.id }]);
  });

  test('gives the same new secret, and the old one still signs', async () => {
    const receiver = await hook();
    const send = repeatable('post', `${receiver.path}/secret`);
    const rotated = await ok(send());
    expect(await ok(send())).toEqual(rotated);
    await world.signUp();
    await receiver.has(1);
    for (const { secret } of [receiver.made, rotated])
      expect(isSignedWith(secret, receiver.attempts[0])).toBe(true);
  });

  test.each([
    ['post', '/rewind', { from: 0 }, 'webhook-rewound'],
    ['patch', '', { url: 'moved' }, 'webhook-changed'],
    ['delete', '', undefined, 'webhook-deleted'],
  ])('of %s %s takes effect once', async (method, tail, body, action) => {
    const receiver = await hook();
    const send = repeatable(
      method,
      receiver.path + tail,
      body?.url ? { url: `${receiver.url}/moved` } : body,
    );
    const first = await ok(send());
    await world.signUp();
    expect(await ok(send())).toEqual(first);
    expect(await receiver.logged(action)).toHaveLength(1);
  });
});

describe('a new URL', () => {
  test.each([500, 410])(
    'gets at once the delivery that was answered %d, with its id and secret',
    async (status) => {
      const old = await hook((_, response) => void response.writeHead(status, { 'retry-after': 3600 }).end());
      const player = await world.signUp();
      await eventually(async () => (await old.standing()).lastError);
      const moved = await endpoint();
      const url = `${moved.url}?token=hush`;

      const changed = await ok(world.operator.patch(old.path, { url, reason: 'Moved house' }));
      expect(changed).toMatchObject({ url, failures: 0, failingSince: null, disabledAt: null });
      expect(await moved.has(1)).toMatchObject([{ data: { playerId: player.id } }]);
      const [{ id, body }] = old.attempts;
      expect(moved.attempts).toMatchObject([{ id, body }]);
      expect(isSignedWith(old.made.secret, moved.attempts[0])).toBe(true);

      const log = await old.logged('webhook-changed');
      const [before, after] = [old, moved].map((receiver) => ({ origin: new URL(receiver.url).origin }));
      expect(log).toMatchObject([{ reason: 'Moved house', details: { next: changed.next }, before, after }]);
      expect(JSON.stringify(log)).not.toContain('hush');
    },
  );

  test.each([
    [{ url: 'https://localhost/hooks' }, 'public address'],
    [{ url: 'https://[::1]/hooks' }, 'public address'],
    [{ url: 'ftp://127.0.0.1/hooks' }, 'https://'],
    [{}, 'url'],
  ])('is refused for %j', async (body, cause) => {
    const receiver = await hook();
    const reply = await world.operator.patch(receiver.path, body);
    expect([reply.status, reply.body.detail]).toEqual([400, expect.stringContaining(cause)]);
    expect((await receiver.standing()).url).toBe(receiver.url);
  });

  test('needs the scope read, and a webhook', async () => {
    const { path, url } = await hook();
    const { status, body } = await (await world.operator.newKey(['webhooks'])).patch(path, { url });
    expect([status, body.scope]).toEqual([403, 'read']);
    expect(await outcome(world.operator.patch('/v1/webhooks/none', { url }))).toBe('404 not-found');
  });

  test('is not logged if it is the old one', async () => {
    const receiver = await hook();
    await ok(world.operator.patch(receiver.path, { url: receiver.url }));
    expect(await receiver.logged('webhook-changed')).toEqual([]);
  });
});

test('a webhook belongs to the key that chose its URL, whoever else has handled it', async () => {
  const [first, second] = await times(2, () => world.operator.newKey(['webhooks', 'read']));
  const { path, url } = await hook(undefined, undefined, first);
  const maker = async () => (await world.sql('SELECT made_by FROM webhooks')).rows[0].made_by;

  await ok(second.post(`${path}/secret`));
  await ok(second.post(`${path}/rewind`));
  await world.sql('UPDATE webhooks SET disabled_at = now()');
  await ok(second.patch(path, { url }));
  expect(await maker()).toBe(first.id);
  await ok(second.patch(path, { url: `${url}/second` }));
  expect(await maker()).toBe(second.id);
  await ok(world.operator.patch(path, { url }));
  expect(await maker()).toBeNull();
});

test('a rewind to a later index says what it skipped, in its reply and in the log', async () => {
  const receiver = await hook(() => 410);
  await world.signUp();
  const { next } = await eventually(async () => {
    const standing = await receiver.standing();
    return standing.disabledAt && standing;
  });
  const end = await journalEnd(world.auditor);
  receiver.answer = () => 200;

  const skipped = { from: next, to: end };
  expect(await receiver.post('rewind', { from: end })).toMatchObject({ next: end, skipped });
  expect((await receiver.post('rewind')).skipped).toBeNull();
  expect((await receiver.post('rewind', { from: next })).skipped).toBeNull();
  const log = await receiver.logged('webhook-rewound');
  expect(log.map(({ details }) => details)).toEqual([{}, {}, { skipped }]);
});
