import { randomUUID } from 'node:crypto';
import http from 'node:http';
import { OPERATOR_KEY } from '../test/support/process.js';
import { percentile } from './measure.js';

const agent = new http.Agent({ keepAlive: true, maxFreeSockets: 4096, timeout: 30_000 });

export function call(url, token, method, path, body) {
  const headers = {
    authorization: `Bearer ${token}`,
    'content-type': 'application/json',
    'idempotency-key': randomUUID(),
  };
  return new Promise((resolve, reject) => {
    const request = http.request(url + path, { method, headers, agent }, (response) => {
      let text = '';
      response.setEncoding('utf8').on('data', (chunk) => (text += chunk));
      response.on('end', () => resolve({ status: response.statusCode, body: JSON.parse(text) }));
    });
    request.on('error', reject).end(body && JSON.stringify(body));
  });
}

export async function must(...request) {
  const { status, body } = await call(...request);
  if (status >= 300) throw new Error(JSON.stringify(body));
  return body;
}

export async function fundedPlayer(url) {
  const player = await must(url, OPERATOR_KEY, 'POST', '/v1/players', { name: 'Benchmark' });
  await must(url, OPERATOR_KEY, 'POST', `/v1/players/${player.id}/transfers`, {
    type: 'deposit',
    amount: 1e9,
  });
  return player;
}

/** A rough strategy that reaches every kind of stake. */
export function chooseAction(legalActions, round) {
  const { total } = round.seats
    .find(({ seat }) => seat === round.turn.seat)
    .hands.find(({ id }) => id === round.turn.hand);
  if (round.phase === 'insurance') return 'decline-insurance';
  if (total === 16 && legalActions.includes('split')) return 'split';
  if (total === 11 && legalActions.includes('double')) return 'double';
  return total < 15 && legalActions.includes('hit') ? 'hit' : 'stand';
}

/** A player with a session. Each call of the result sends its next bet or action, and gives the status. */
export async function playingClient(url) {
  const { token } = await fundedPlayer(url);
  let view = await must(url, token, 'POST', '/v1/sessions', {});
  return async () => {
    const { id, legalActions, round, version: expectedVersion } = view;
    const [path, move] = legalActions.length
      ? ['actions', { action: chooseAction(legalActions, round) }]
      : ['bets', { bets: [{ amount: 100 }], clientSeed: 'benchmark' }];
    const { status, body } = await call(url, token, 'POST', `/v1/sessions/${id}/${path}`, {
      ...move,
      expectedVersion,
    });
    if (status < 300) view = body;
    return status;
  };
}

export async function playingClients(url, count) {
  const clients = [];
  while (clients.length < count) clients.push(await playingClient(url));
  return clients;
}

/** Each client sends its next request as soon as it has its answer, for `seconds` or until `until` resolves. */
export async function drive(clients, seconds, until) {
  const latencies = [];
  const start = performance.now();
  let end = start + seconds * 1000;
  until?.then(() => (end = 0));
  await Promise.all(
    clients.map(async (send) => {
      for (let sent = performance.now(); sent < end; sent = performance.now()) {
        const status = await send();
        if (status >= 300) throw new Error(`a request got ${status}`);
        latencies.push(performance.now() - sent);
      }
    }),
  );
  const requests = latencies.length;
  return {
    requests,
    perSecond: (requests * 1000) / (performance.now() - start),
    p50: percentile(latencies, 0.5),
    p99: percentile(latencies, 0.99),
  };
}
