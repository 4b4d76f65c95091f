import { Webhook } from 'standardwebhooks';
import { ok } from './api.js';
import { journalEnd } from './journal.js';
import { startReceiver } from './receiver.js';
import { useService } from './service.js';

/** A service that may deliver to loopback. Each test begins with no webhook. */
export function useWebhooks() {
  const world = useService({ WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' }, { webhookLookMs: 30 });
  const receivers = [];

  afterEach(async () => {
    for (const { id } of await world.operator.all('/v1/webhooks'))
      await ok(world.operator.delete(`/v1/webhooks/${id}`));
    for (const receiver of receivers.splice(0)) receiver.close();
  });

  async function endpoint(answer) {
    const receiver = await startReceiver(answer);
    receivers.push(receiver);
    return receiver;
  }

  /** A webhook and its receiver. Unless told otherwise it gets transfers, of which each sign-up makes one. */
  async function hook(answer, body, maker = world.operator) {
    const receiver = await endpoint(answer);
    await journalEnd(world.auditor);
    const made = await ok(maker.post('/v1/webhooks', { url: receiver.url, types: ['transfer'], ...body }));
    const path = `/v1/webhooks/${made.id}`;
    return Object.assign(receiver, {
      made,
      path,
      post: (route, content) => ok(world.operator.post(`${path}/${route}`, content)),
      standing: async () => (await world.operator.all('/v1/webhooks')).find(({ id }) => id === made.id),
      logged: (action) => world.auditor.all(`/v1/operator-log?subjectId=${made.id}&action=${action}`),
    });
  }

  return { world, hook, endpoint };
}

export function isSignedWith(secret, { body, headers }) {
  try {
    return Boolean(new Webhook(secret).verify(body, headers));
  } catch {
    return false;
  }
}
