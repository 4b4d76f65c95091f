import { setTimeout as sleep } from 'node:timers/promises';
import { BlackjackClient, dataOf } from '../../src/client/index.js';
import { ServerEvents } from '../../src/client/server-events.js';
import { collectGarbage } from '../support/garbage.js';
import { useProxiedService } from '../support/proxied-service.js';

const world = useProxiedService();

/** A player who reaches the service directly, and its stream, which goes through the proxy. */
async function watched(options) {
  const client = new BlackjackClient({ baseUrl: world.service.url });
  const player = await client.signUp('Watcher');
  const session = await client.openSession();
  const stream = new BlackjackClient({ baseUrl: world.proxy.url, token: player.token }).watch(
    session.id,
    options,
  );
  expect((await stream.next()).value).toEqual(session);
  return { client, player, session, stream };
}

test('the stream reconnects, brings what it missed, and ends when the session closes', async () => {
  const connections = [];
  const { client, session, stream } = await watched({ onConnection: (up) => connections.push(up) });

  world.proxy.goDown();
  const dealt = await client.bet(session, [{ amount: 100 }], { stackedCards: ['TS', '9D', 'TH', 'TC'] });
  world.proxy.comeBack();
  world.proxy.spoil({ status: 503 });
  expect((await stream.next()).value).toEqual(dealt);
  expect(connections).toEqual([true, false, false, true]);

  const paid = await client.act(dealt, 'stand');
  expect((await stream.next()).value).toEqual(paid);
  await client.closeSession(session.id);
  expect((await stream.next()).value.status).toBe('closed');
  expect((await stream.next()).done).toBe(true);
});

test('a reconnection does not repeat a version', async () => {
  let reconnected;
  const { client, session, stream } = await watched({ onConnection: (up) => up && reconnected?.() });
  world.proxy.goDown();
  world.proxy.comeBack();
  const next = stream.next();
  await new Promise((resolve) => (reconnected = resolve));
  await client.closeSession(session.id);
  expect((await next).value).toMatchObject({ version: session.version + 1, status: 'closed' });
});

test('aborting ends the stream without an error, after a garbage collection too', async () => {
  const controller = new AbortController();
  const { stream } = await watched({ signal: controller.signal });
  const next = stream.next();
  await sleep(100);
  collectGarbage();
  controller.abort();
  expect(await next).toEqual({ done: true, value: undefined });
});

test('a replaced token ends the stream with its refusal', async () => {
  const { player, stream } = await watched();
  const { api } = new BlackjackClient({ baseUrl: world.service.url, token: world.service.operatorKey });
  await dataOf(api.POST('/v1/players/{id}/tokens', { params: { path: { id: player.id } } }));
  await expect(stream.next()).rejects.toMatchObject({ code: 'unauthorized' });
});

test('events are read whole wherever the text is cut', () => {
  const text = ': heartbeat\n\nevent: session\r\nid: 1\r\ndata: one\r\ndata:two\r\n\r\ndata: three\n\n';
  for (let cut = 0; cut <= text.length; cut++) {
    const events = new ServerEvents();
    expect([...events.read(text.slice(0, cut)), ...events.read(text.slice(cut))]).toEqual([
      { name: 'session', data: 'one\ntwo' },
      { name: '', data: 'three' },
    ]);
  }
});
