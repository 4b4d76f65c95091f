// Clients ask for ten times what the service can serve, and ignore Retry-After.
import { setTimeout as sleep } from 'node:timers/promises';
import { queryOnce } from '../test/support/database.js';
import { drive, playingClients } from './clients.js';
import { Connection } from './connection.js';
import { peakMb, percentile, report, residentMb } from './measure.js';
import { benchmark, startPostgres, startService } from './stage.js';

/** Enough to keep the service at its limit, and too few to be refused. */
const BUSY_CLIENTS = 240;
const STRETCHES = 6;
const STRETCH_SECONDS = 10;
const SLOW_COMMIT_MS = 100;
const KB_A_CONNECTION = 20;

/** Each client keeps to its own timetable, as far as waiting for each answer lets it. */
async function flood(clients, move, perSecond, seconds) {
  const latencies = { served: [], shed: [] };
  const intervalMs = (clients.length * 1000) / perSecond;
  const start = performance.now();
  await Promise.all(
    clients.map(async (client) => {
      for (
        let due = start + Math.random() * intervalMs;
        performance.now() < start + seconds * 1000;
        due += intervalMs
      ) {
        if (due > performance.now()) await sleep(due - performance.now());
        const sent = performance.now();
        const status = await move(client);
        if (status >= 300 && status !== 429 && status !== 503) throw new Error(`a request got ${status}`);
        latencies[status < 300 ? 'served' : 'shed'].push(performance.now() - sent);
      }
    }),
  );
  return { ...latencies, seconds: (performance.now() - start) / 1000 };
}

async function overload(name, { child }, clients, move) {
  const few = clients.slice(0, BUSY_CLIENTS);
  await drive(few, 8);
  const capacity = (await drive(few, 8)).perSecond;
  report(`What it can serve ${name}`, capacity, 'requests/s');

  const memory = [];
  const sampling = setInterval(() => memory.push(residentMb(child.pid)), 100);
  const { served, shed, seconds } = await flood(clients, move, 10 * capacity, STRETCHES * STRETCH_SECONDS);
  clearInterval(sampling);

  report('Answered, against that', (served.length + shed.length) / seconds / capacity, 'times');
  report('  served', served.length / seconds, 'requests/s');
  report('    against what it can serve', served.length / seconds / capacity, '', { atLeast: 0.25 });
  report('    p99', percentile(served, 0.99), 'ms');
  report('  shed with 429 or 503', shed.length / seconds, 'requests/s', { atLeast: 1 });
  report('    p99', percentile(shed, 0.99), 'ms');
  const length = Math.floor(memory.length / STRETCHES);
  const peaks = Array.from({ length: STRETCHES }, (_, index) =>
    Math.max(...memory.slice(index * length, (index + 1) * length)),
  );
  console.log(`Most memory in each ${STRETCH_SECONDS} s: ${peaks.map(Math.round).join(', ')} MB`);
  report('  the last against the second', peaks.at(-1) / peaks[1], '', { atMost: 1.1 });
  report('Peak memory', peakMb(child.pid), 'MB', {
    atMost: Math.round(300 + (clients.length * KB_A_CONNECTION) / 1024),
  });
  report('Throughput afterwards, against before', (await drive(few, 8)).perSecond / capacity);
}

async function onNewConnection(client, url) {
  const connection = new Connection(url);
  const status = await client.move(connection);
  connection.close();
  return status;
}

async function withSlowCommits(url) {
  for (const statement of [
    `ALTER SYSTEM SET commit_delay = ${SLOW_COMMIT_MS * 1000}`,
    'ALTER SYSTEM SET commit_siblings = 0',
    'SELECT pg_reload_conf()',
  ])
    await queryOnce(url, statement);
}

await benchmark(async () => {
  const postgres = await startPostgres();
  const { env } = await postgres.newDatabase();

  const fast = await startService(env);
  await overload('at full speed', fast, await playingClients(fast.url, 8000), (client) => client.move());
  await fast.kill('SIGTERM');

  // Ten times truly arrives only if no connection can be held back, and the machine has the CPU to send it.
  const slow = await startService({ ...env, DATABASE_POOL_SIZE: '1' });
  const clients = await playingClients(slow.url, 3000);
  await withSlowCommits(postgres.url);
  await overload('on a slow database', slow, clients, (client) => onNewConnection(client, slow.url));
});
