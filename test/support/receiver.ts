import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { eventually } from './api.js';

/** A webhook's endpoint on loopback. `answer` gives a status, or answers by itself and gives nothing. */
export async function startReceiver(answer = () => 200) {
  const receiver = { answer, attempts: [], accepted: [] };
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => null);
    if (body === null) return;
    const attempt = {
      headers: request.headers,
      body,
      id: request.headers['webhook-id'],
      ...JSON.parse(body),
    };
    receiver.attempts.push(attempt);
    const status = receiver.answer(attempt, response);
    if (status < 300) receiver.accepted.push(attempt);
    if (status) response.writeHead(status).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  /** What a receiver keeps if it drops each repeat of a `webhook-id`. */
  const entries = () => [...new Map(receiver.accepted.map(({ id, data }) => [id, data])).values()].flat();
  return Object.assign(receiver, {
    url: `http://127.0.0.1:${server.address().port}/hooks`,
    entries,
    has: (count, timeoutMs) => eventually(() => entries().length >= count && entries(), timeoutMs),
    close() {
      server.close();
      server.closeAllConnections();
    },
  });
}
