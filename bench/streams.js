// 1,000 streams on one replica. A delay runs from sending the request, so it includes the commit.
import { once } from 'node:events';
import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { drive, playingClient, playingClients } from './clients.js';
import { Connection } from './connection.js';
import { cpuMs, percentile, report, residentMb } from './measure.js';
import { benchmark, startPostgres, startService } from './stage.js';

const STREAMS = 1000;
const SECONDS = 15;

/** `arrival(version)` gives the time at which the stream brings that version. */
async function watch(url, { token }, sessionId) {
  const headers = { authorization: `Bearer ${token}` };
  const [response] = await once(
    get(`${url}/v1/sessions/${sessionId}/events`, { headers, agent: false }),
    'response',
  );
  if (response.statusCode !== 200) throw new Error(`a stream got ${response.statusCode}`);
  let awaited;
  response
    .setEncoding('latin1')
    .on('data', (text) => text.includes(`\nid: ${awaited?.version}\n`) && awaited.resolve(performance.now()));
  return {
    arrival: (version) => new Promise((resolve) => (awaited = { version, resolve })),
    close: () => response.destroy(),
  };
}

async function watchAll(url, clients, sessionOf) {
  const streams = [];
  for (const client of clients) streams.push(await watch(url, client, sessionOf(client)));
  return streams;
}

/** Each game moves at random times, `pauseMs` apart on average, through the replica at `url`. */
async function reportDelays(name, url, games, pauseMs) {
  const delays = [];
  const end = performance.now() + SECONDS * 1000;
  const pause = () => sleep(Math.random() * 2 * pauseMs);
  await Promise.all(
    games.map(async ({ client, streams }) => {
      const connection = new Connection(url);
      for (await pause(); performance.now() < end; await pause()) {
        const arrivals = streams.map((stream) => stream.arrival(client.view.version + 1));
        const sent = performance.now();
        if ((await client.move(connection)) >= 300) throw new Error('a move was refused');
        delays.push(...(await Promise.all(arrivals)).map((arrived) => arrived - sent));
      }
    }),
  );
  report(`${name}: p50`, percentile(delays, 0.5), 'ms');
  report('  p99', percentile(delays, 0.99), 'ms');
  report(`  slowest of ${delays.length}`, percentile(delays, 1), 'ms', { atMost: 300 });
}

await benchmark(async () => {
  const { env } = await (await startPostgres()).newDatabase();
  const [streaming, other] = [await startService(env), await startService(env)];
  const { pid } = streaming.child;
  const clients = await playingClients(other.url, STREAMS);
  await drive(clients.slice(0, 32), 3);

  const before = residentMb(pid);
  const own = await watchAll(streaming.url, clients, ({ view }) => view.id);
  const cpuBefore = cpuMs(pid);
  await sleep(10_000);
  report('Memory for each stream', ((residentMb(pid) - before) * 1024) / STREAMS, 'KB');
  report('CPU while all are quiet', (cpuMs(pid) - cpuBefore) / 100, '% of a core');

  const games = clients.map((client, index) => ({ client, streams: [own[index]] }));
  await reportDelays('A session each, changed on this replica', streaming.url, games, 4000);
  await reportDelays('A session each, changed on another', other.url, games, 4000);
  for (const stream of own) stream.close();

  const client = await playingClient(other.url, { shared: true });
  const crowd = [{ client, streams: await watchAll(streaming.url, clients, () => client.view.id) }];
  await reportDelays('All at one table, changed on this replica', streaming.url, crowd, 250);
  await reportDelays('All at one table, changed on another', other.url, crowd, 250);
});
