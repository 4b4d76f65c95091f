import { setTimeout as sleep } from 'node:timers/promises';
import { BlackjackClient, dataOf } from '../../src/client/index.js';
import { collectGarbage } from '../support/garbage.js';
import { startProxy } from '../support/proxy.js';
import { useService } from '../support/service.js';

const world = useService();
let proxy;
beforeAll(async () => {
  proxy = await startProxy(world.url);
});
afterAll(() => proxy.stop());

/** A player who reaches the service directly, and its stream, which goes through the proxy. */
async function watched(options) {
  const client = new BlackjackClient({ baseUrl: world.url });
  const player = await client.signUp('Watcher');
  const session = await client.openSession();
  const stream = new BlackjackClient({ baseUrl: proxy.url, token: player.token }).watch(session.id, options);
  expect((await stream.next()).value).toEqual(session);
  return { client, player, session, stream };
}

test('the stream reconnects, brings what it missed, and ends when the session closes', async () => {
  const connections = [];
  const { client, session, stream } = await watched({ onConnection: (up) => connections.push(up) });

  proxy.goDown();
  const dealt = await client.bet(session, [{ amount: 100 }], { stackedCards: ['TS', '9D', 'TH', 'TC'] });
  proxy.comeBack();
  proxy.spoil({ status: 503 });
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
  proxy.goDown();
  proxy.comeBack();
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
  const { api } = new BlackjackClient({ baseUrl: world.url, token: world.operator.token });
  await dataOf(api.POST('/v1/players/{id}/tokens', { params: { path: { id: player.id } } }));
  await expect(stream.next()).rejects.toMatchObject({ code: 'unauthorized' });
});

test('events are read whole wherever the bytes are cut, and only sessions are yielded', async () => {
  const bytes = Buffer.from(
    ': heartbeat\n\nevent: session\r\nid: 1\r\ndata: {"version": 1,\r\ndata:"name": "Zoë"}\r\n\r\n' +
      'data: of another kind\n\nevent: session\ndata: {"version": 2, "status": "closed"}\n\n',
  );
  for (let cut = 0; cut <= bytes.length; cut++) {
    const fetch = async () =>
      new Response(ReadableStream.from([bytes.subarray(0, cut), bytes.subarray(cut)]));
    const seen = [];
    for await (const session of new BlackjackClient({ baseUrl: world.url, fetch }).watch('any'))
      seen.push(session);
    expect(seen).toEqual([
      { version: 1, name: 'Zoë' },
      { version: 2, status: 'closed' },
    ]);
  }
});
