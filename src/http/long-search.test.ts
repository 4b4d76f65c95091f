import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { whileClientWaits } from './long-search.js';

const SILENCE_MS = 200;
let server, client, request;

beforeEach(async () => {
  server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  client = connect(server.address().port, '127.0.0.1');
  client.write('GET / HTTP/1.1\r\nHost: localhost\r\n\r\n');
  [request] = await once(server, 'request');
  request.socket.setTimeout(SILENCE_MS);
});

afterEach(() => {
  client.destroy();
  server.close();
});

async function search(pageCount, afterPage) {
  let read = 0;
  for await (const page of whileClientWaits({ request }, Array(pageCount).fill([]))) {
    read++;
    await afterPage(page);
  }
  return read;
}

test('a search may send nothing for longer than a connection may be silent', async () => {
  expect(await search(30, () => sleep(SILENCE_MS / 10))).toBe(30);
});

test('a search ends when its client leaves', async () => {
  const leave = () => (client.destroy(), once(request.socket, 'close'));
  await expect(search(2, leave)).rejects.toMatchObject({ code: 'request-timeout' });
});

test('a client that stops taking pages is still dropped', async () => {
  await expect(search(2, () => once(request.socket, 'close'))).rejects.toMatchObject({
    code: 'request-timeout',
  });
});
