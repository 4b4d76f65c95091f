import { OPERATOR_KEY } from '../test/support/process.js';
import { Connection } from './connection.js';
import { percentile } from './measure.js';

export const BET = { bets: [{ amount: 100 }], clientSeed: 'benchmark' };

/** Every check is made, and none refuses. */
export const LIMITS = {
  maxStake: 1e6,
  dailyLoss: 1e8,
  weeklyLoss: 1e8,
  monthlyLoss: 1e8,
  maxOpenRounds: 5,
  minRoundSeconds: 0,
};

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

/** A funded player with a session and a connection of its own. */
export async function playingClient(url, session = {}, walletId = undefined, externalId = undefined) {
  const connection = new Connection(url);
  const { id, token } = await connection.must(OPERATOR_KEY, 'POST', '/v1/players', {
    name: 'Benchmark',
    walletId,
    externalId,
  });
  if (!walletId)
    await connection.must(OPERATOR_KEY, 'POST', `/v1/players/${id}/transfers`, {
      type: 'deposit',
      amount: 1e9,
    });
  const client = {
    id,
    token,
    view: await connection.must(token, 'POST', '/v1/sessions', session),

    /** Sends the next bet or action, and gives the status. */
    async move(via = connection) {
      const { id, legalActions, round, version: expectedVersion } = client.view;
      const [path, move] = legalActions.length
        ? ['actions', { action: chooseAction(legalActions, round) }]
        : ['bets', BET];
      const { status, text } = await via.send(token, 'POST', `/v1/sessions/${id}/${path}`, {
        ...move,
        expectedVersion,
      });
      if (status < 300) client.view = JSON.parse(text);
      return status;
    },
  };
  return client;
}

export async function playingClients(url, count = 32, session = {}, walletId = undefined) {
  const clients = [];
  while (clients.length < count) {
    const together = Math.min(32, count - clients.length);
    clients.push(
      ...(await Promise.all(Array.from({ length: together }, () => playingClient(url, session, walletId)))),
    );
  }
  return clients;
}

/** Each client sends its next request as soon as it has its answer, for `seconds` or until `until` resolves. */
export async function drive(clients, seconds, until) {
  const latencies = [];
  const start = performance.now();
  let end = start + seconds * 1000;
  until?.then(() => (end = 0));
  await Promise.all(
    clients.map(async (client) => {
      for (let sent = performance.now(); sent < end; sent = performance.now()) {
        const status = await client.move();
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
    slowest: percentile(latencies, 1),
  };
}
