// The service against the floor, on one private PostgreSQL server with fsync on.
import { fileURLToPath } from 'node:url';
import { launch } from '../test/support/process.js';
import { drive, playingClients } from './clients.js';
import { Connection } from './connection.js';
import { cpuMs, median, peakMb, postgresCpuMs, report } from './measure.js';
import { benchmark, startPostgres, startService, stopLater } from './stage.js';

const CLIENTS = 32;
// Many short turns, since a machine's speed drifts.
const RUNS = 15;
const SECONDS = 3;
const WARM_UP_SECONDS = 15;

async function startFloor(postgres) {
  const floor = stopLater(
    launch([fileURLToPath(new URL('floor-server.js', import.meta.url))], (await postgres.newDatabase()).env),
  );
  const [, url] = await floor.prints(/listening on (\S+)\n/);
  const move = { action: 'hit', expectedVersion: 1 };
  const clients = Array.from({ length: CLIENTS }, (_, id) => {
    const connection = new Connection(url);
    return { move: async () => (await connection.send('none', 'POST', `/${id}`, move)).status };
  });
  return { name: 'floor', pid: floor.child.pid, clients, runs: [] };
}

async function measure({ pid, clients }, postgres) {
  const [node, database] = [cpuMs(pid), postgresCpuMs(postgres)];
  const run = await drive(clients, SECONDS);
  return {
    ...run,
    nodeMs: (cpuMs(pid) - node) / run.requests,
    databaseMs: (postgresCpuMs(postgres) - database) / run.requests,
  };
}

await benchmark(async () => {
  const postgres = await startPostgres();
  const floor = await startFloor(postgres);
  const { url, child } = await startService((await postgres.newDatabase()).env);
  const service = { name: 'service', pid: child.pid, clients: await playingClients(url, CLIENTS), runs: [] };

  for (const side of [floor, service]) await drive(side.clients, WARM_UP_SECONDS);
  for (let run = 0; run < RUNS; run++)
    for (const side of [floor, service]) side.runs.push(await measure(side, postgres));

  for (const { name, pid, runs, clients } of [floor, service]) {
    const typical = (figure) => median(runs.map((run) => run[figure]));
    report(`${name}: throughput`, typical('perSecond'), 'requests/s');
    report('  p50', typical('p50'), 'ms');
    report('  p99', typical('p99'), 'ms');
    report('  CPU for each request, Node', typical('nodeMs'), 'ms');
    report('  CPU for each request, PostgreSQL', typical('databaseMs'), 'ms');
    report('  peak memory', peakMb(pid), 'MB', { atMost: 300 });
    report('  p50 with one client', (await drive(clients.slice(0, 1), 2)).p50, 'ms');
  }
  const ratios = (figure) => service.runs.map((run, index) => run[figure] / floor.runs[index][figure]);
  report('Throughput against the floor', median(ratios('perSecond')), '', { atLeast: 0.5 });
  report('  in the worst turn', Math.min(...ratios('perSecond')));
  report('  in the best turn', Math.max(...ratios('perSecond')));
  report('p99 against the floor', median(ratios('p99')), '', { atMost: 3 });
});
