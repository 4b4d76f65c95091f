// Clients ask for ten times what the service can serve, and ignore Retry-After.
import { setTimeout as sleep } from 'node:timers/promises';
import { drive, playingClients } from './clients.js';
import { peakMb, percentile, report, residentMb } from './measure.js';
import { benchmark, startPostgres, startService } from './stage.js';

const CLIENTS = 4000;
const STRETCHES = 6;
const STRETCH_SECONDS = 10;

/** Each client keeps to its own timetable, as far as waiting for each answer lets it. */
async function flood(clients, perSecond, seconds) {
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
        const status = await client.move();
        if (status >= 300 && status !== 429 && status !== 503) throw new Error(`a request got ${status}`);
        latencies[status < 300 ? 'served' : 'shed'].push(performance.now() - sent);
      }
    }),
  );
  return { ...latencies, seconds: (performance.now() - start) / 1000 };
}

await benchmark(async () => {
  const { env } = await (await startPostgres()).newDatabase();
  const { url, child } = await startService(env);
  const clients = await playingClients(url, CLIENTS);
  const few = clients.slice(0, 32);
  await drive(few, 8);
  const capacity = (await drive(few, 8)).perSecond;
  report('What it can serve', capacity, 'requests/s');

  const memory = [];
  const sampling = setInterval(() => memory.push(residentMb(child.pid)), 100);
  const { served, shed, seconds } = await flood(clients, 10 * capacity, STRETCHES * STRETCH_SECONDS);
  clearInterval(sampling);

  report('Answered, against that', (served.length + shed.length) / seconds / capacity, 'times');
  report('  served', served.length / seconds, 'requests/s');
  report('    p99', percentile(served, 0.99), 'ms');
  report('  shed with 429 or 503', shed.length / seconds, 'requests/s', { atLeast: 1 });
  report('    p99', percentile(shed, 0.99), 'ms');
  const length = Math.floor(memory.length / STRETCHES);
  const peaks = Array.from({ length: STRETCHES }, (_, index) =>
    Math.max(...memory.slice(index * length, (index + 1) * length)),
  );
  console.log(`Most memory in each ${STRETCH_SECONDS} s: ${peaks.map(Math.round).join(', ')} MB`);
  report('Peak memory', peakMb(child.pid), 'MB', { atMost: 300 });
  report('Throughput afterwards, against before', (await drive(few, 8)).perSecond / capacity);
});
