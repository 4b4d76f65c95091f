import { Webhook } from 'standardwebhooks';
import { eventually, ok, outcome, times } from '../../support/api.js';
import { expectSchema } from '../../support/contract.js';
import { journalEnd, wholeJournal } from '../../support/journal.js';
import { metric } from '../../support/metrics.js';
import { isSignedWith, useWebhooks } from '../../support/webhooks.js';

const { world, hook, endpoint } = useWebhooks();

test('deliveries hold the journal in order, fifty entries at most, and standardwebhooks accepts them', async () => {
  const player = await world.livePlayer(10 ** 6, 'Zoë "Z"');
  await times(55, () => world.signUp());
  await player.play(await player.open());
  const receiver = await hook(undefined, { from: 0, types: undefined });
  const entries = await wholeJournal(world.auditor);
  expect(await receiver.has(entries.length)).toEqual(entries);

  const { journalId } = await world.auditor.read('/v1/journal');
  expect(receiver.attempts[0].data).toHaveLength(50);
  for (const attempt of receiver.attempts) {
    const delivery = new Webhook(receiver.made.secret).verify(attempt.body, attempt.headers);
    expectSchema({ $ref: '#/components/schemas/Delivery' }, delivery);
    expect([delivery.journalId, attempt.id]).toEqual([journalId, expect.stringContaining(journalId)]);
  }
  await eventually(async () => (await receiver.standing()).lag === 0);
  expect(await receiver.standing()).not.toHaveProperty('secret');
});

test("a webhook starts at the journal's end, and gets only its types", async () => {
  const player = await world.signUp();
  const session = await player.open();
  await player.play(session);
  const receiver = await hook(undefined, { types: ['round'] });
  await ok(world.operator.transfer(player, 'deposit', 1));
  const { round } = await player.play(session);
  expect(await receiver.has(1)).toMatchObject([{ type: 'round', hash: round.hash }]);
});

test('during a rotation both secrets pass, and after it only the new one', async () => {
  const receiver = await hook();
  const secrets = [receiver.made.secret, (await receiver.post('secret', { overlapSeconds: 600 })).secret];
  await world.signUp();
  await receiver.has(1);
  await world.passTime(601);
  await world.signUp();
  await receiver.has(2);
  expect(receiver.attempts.map((attempt) => secrets.map((secret) => isSignedWith(secret, attempt)))).toEqual([
    [true, true],
    [false, true],
  ]);
});

test('a failed delivery is sent again with its id and its entries, and no redirect is followed', async () => {
  const elsewhere = await endpoint();
  const answers = [(response) => void response.writeHead(307, { location: elsewhere.url }).end(), () => 500];
  const receiver = await hook((_, response) => (answers.shift() ?? (() => 204))(response));
  const first = await world.signUp();
  await eventually(async () => (await receiver.standing()).lastError === 'answered 307');
  const second = await world.signUp();

  expect((await receiver.has(2)).map(({ data }) => data.playerId)).toEqual([first.id, second.id]);
  const [{ id, data }] = receiver.attempts;
  expect(receiver.attempts.slice(0, 3)).toMatchObject(Array(3).fill({ id, data }));
  expect(receiver.attempts[3].id).not.toBe(id);
  expect(elsewhere.attempts).toEqual([]);
  expect(await receiver.standing()).toMatchObject({ failures: 0, lastError: 'answered 500' });
  expect(await metric(world.auditor, 'webhook_deliveries_total{result="failed"}')).toBe(2);
});

test('410 disables a webhook, and a rewind starts it again where it was', async () => {
  const receiver = await hook(() => 410);
  const player = await world.signUp();
  await eventually(async () => (await receiver.standing()).disabledAt);
  await world.passTime(7200);
  // It may have passed over the entry of its own creation, which is not of its types.
  const { next } = await receiver.standing();
  expect([receiver.made.next, receiver.attempts[0].data[0].index]).toContain(next);
  const lag = (await journalEnd(world.auditor)) - next;
  const series = `webhook_lag_entries{webhook="${receiver.made.id}"}`;
  await eventually(async () => (await metric(world.auditor, series)) === lag);
  expect([receiver.attempts.length, (await receiver.standing()).lag]).toEqual([1, lag]);

  receiver.answer = () => 200;
  expect(await receiver.post('rewind')).toMatchObject({ disabledAt: null });
  expect(await receiver.has(1)).toMatchObject([{ data: { playerId: player.id } }]);
});

test('entries that cannot be read show as the last error, and are delivered once they can be', async () => {
  const receiver = await hook(() => 200);
  await world.signUp();
  await receiver.has(1);
  await world.sql('ALTER TABLE ledger RENAME COLUMN amount TO mislaid');
  try {
    await receiver.post('rewind', { from: receiver.made.next });
    expect(await eventually(async () => (await receiver.standing()).lastError)).toContain(
      'could not be read',
    );
  } finally {
    await world.sql('ALTER TABLE ledger RENAME COLUMN mislaid TO amount');
  }
  const [first, again] = await receiver.has(2);
  expect(again).toEqual(first);
});

test('an answer that never ends is cut off, and its status counts', async () => {
  let cut = 0;
  const receiver = await hook((_, response) => {
    response
      .on('close', () => cut++)
      .writeHead(200)
      .write('x'.repeat(100_000));
  });
  await world.signUp();
  await eventually(async () => cut > 0 && (await receiver.standing()).lag === 0, 8000);
  expect([cut, receiver.attempts.length, (await receiver.standing()).lastError]).toEqual([1, 1, null]);
});

test('a rewind delivers again under new ids', async () => {
  const receiver = await hook();
  await world.signUp();
  const [entry] = await receiver.has(1);
  await receiver.post('rewind', { from: receiver.made.next });
  expect(await receiver.has(2)).toEqual([entry, entry]);
});

test('endpoints that never answer hold up neither play nor another endpoint', async () => {
  const dead = await times(12, () => hook(() => {}));
  const alive = await hook();
  const player = await world.signUp();
  await eventually(() => dead.every(({ attempts }) => attempts.length > 0));
  await player.play(await player.open());
  await world.signUp();
  await alive.has(2);
  expect(await dead[0].standing()).toMatchObject({ lastDeliveredAt: null });
});

test.each([
  [{ url: 'https://localhost/hooks' }, 'public address'],
  [{ url: 'https://[::1]/hooks' }, 'public address'],
  [{ url: 'ftp://127.0.0.1/hooks' }, 'https://'],
  [{ url: 'hooks' }, 'a URL'],
  [{ from: 10 ** 9 }, 'where the journal ends'],
  [{ types: [] }, 'types'],
])('%j is refused', async (body, cause) => {
  const reply = await world.operator.post('/v1/webhooks', { url: 'http://127.0.0.1/hooks', ...body });
  expect([reply.status, reply.body.detail]).toEqual([400, expect.stringContaining(cause)]);
});

test.each(['localhost', '127.0.0.2'])('%s is refused when it is connected to, too', async (host) => {
  const receiver = await hook();
  const url = receiver.url.replace('http://127.0.0.1', `https://${host}`);
  await world.sql('UPDATE webhooks SET url = $1', [url]);
  await world.signUp();
  expect(await eventually(async () => (await receiver.standing()).lastError)).toContain('public address');
});

test('the log keeps only the origin of a URL, and twenty is the limit', async () => {
  const receiver = await hook();
  const body = { url: `${receiver.url}?token=hush`, types: ['round'] };
  const first = await ok(world.operator.post('/v1/webhooks', body));
  const log = JSON.stringify(await world.auditor.all('/v1/operator-log'));
  expect([log.includes(first.id), log.includes('hush'), log.includes(first.secret)]).toEqual([
    true,
    false,
    false,
  ]);

  const outcomes = await times(20, () => outcome(world.operator.post('/v1/webhooks', body)));
  expect(outcomes.sort()).toEqual([...Array(18).fill('201'), ...Array(2).fill('409 too-many-webhooks')]);
});

test('a key that may not read the journal may not have it sent either', async () => {
  const key = await world.operator.newKey(['webhooks']);
  const { status, body } = await key.post('/v1/webhooks', { url: 'http://127.0.0.1/hooks' });
  expect([status, body.scope]).toEqual([403, 'read']);
});
