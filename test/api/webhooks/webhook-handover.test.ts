import { callersOf, eventually, ok } from '../../support/api.js';
import { serve } from '../../support/command.js';
import { migratedDatabase } from '../../support/database.js';
import { startReceiver } from '../../support/receiver.js';
import { describeOnServer } from '../../support/replicas.js';

describeOnServer('a replica that stops while its delivery is unanswered', () => {
  const replicas = [];
  let database, receiver;

  afterAll(async () => {
    receiver?.close();
    for (const replica of replicas) await replica.stop();
    await database?.drop();
  });

  async function start() {
    replicas.push(await serve({ ...database.env, WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' }));
    return callersOf(replicas.at(-1).url);
  }

  test('counts no failure, and another sends the same id and body though the journal has grown', async () => {
    database = await migratedDatabase();
    receiver = await startReceiver(() => {});
    const first = await start();
    await ok(first.operator.post('/v1/webhooks', { url: receiver.url, types: ['transfer'] }));
    await first.signUp();
    await eventually(() => receiver.attempts.length > 0);
    await first.signUp();
    expect((await replicas[0].stop()).code).toBe(0);

    receiver.answer = () => 200;
    const second = await start();
    await receiver.has(2);
    const [{ id, body }, again] = receiver.attempts;
    expect(again).toMatchObject({ id, body });
    expect(await second.operator.all('/v1/webhooks')).toMatchObject([{ lastError: null }]);
  });
});
