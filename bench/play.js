// The service against the floor, on one private PostgreSQL server with fsync on.
import { fileURLToPath } from 'node:url';
import { queryOnce } from '../test/support/database.js';
import { launch, OPERATOR_KEY } from '../test/support/process.js';
import { drive, LIMITS, playingClients } from './clients.js';
import { Connection } from './connection.js';
import { cpuMs, median, peakMb, postgresCpuMs, report } from './measure.js';
import { benchmark, startPostgres, startService, stopLater } from './stage.js';

const CLIENTS = 32;
// Many short turns, since a machine's speed drifts.
const RUNS = Number(process.env.RUNS ?? 15);
const SECONDS = 3;
const WARM_UP_SECONDS = 10;
const LONG_LEDGER = 20_000;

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
  return { name: 'The floor', pids: [floor.child.pid], clients };
}

/** Each request goes to the other replica, so whatever a replica remembers of a session is always stale. */
function alternating(clients, urls) {
  return clients.map((client) => {
    const connections = urls.map((url) => new Connection(url));
    let sent = 0;
    return { move: () => client.move(connections[sent++ % urls.length]) };
  });
}

/** Gives each player limits, and a long run of earlier bets and payouts in today's ledger. */
async function limit(clients, url, databaseUrl) {
  const connection = new Connection(url);
  for (const { id } of clients) {
    await connection.must(OPERATOR_KEY, 'PUT', `/v1/players/${id}/limits`, LIMITS);
    await queryOnce(
      databaseUrl,
      `WITH p AS (UPDATE accounts SET last_sequence = last_sequence + $2 WHERE id = $1 RETURNING *)
       INSERT INTO ledger SELECT id, last_sequence - $2 + n, (ARRAY['payout', 'bet'])[n % 2 + 1], 100 - n % 2 * 200,
                                 balance - n % 2 * 100, id, NULL, last_entry_at FROM p, generate_series(1, $2) n`,
      [id, LONG_LEDGER],
    );
  }
  await queryOnce(databaseUrl, 'VACUUM ANALYZE ledger');
  await queryOnce(databaseUrl, 'CHECKPOINT');
}

async function measure({ pids, clients }, postgres) {
  const nodeCpu = () => pids.reduce((total, pid) => total + cpuMs(pid), 0);
  const [node, database] = [nodeCpu(), postgresCpuMs(postgres)];
  const run = await drive(clients, SECONDS);
  return {
    ...run,
    nodeMs: (nodeCpu() - node) / run.requests,
    databaseMs: (postgresCpuMs(postgres) - database) / run.requests,
  };
}

function describe({ name, pids, runs }) {
  const typical = (figure) => median(runs.map((run) => run[figure]));
  report(name, typical('perSecond'), 'requests/s');
  report('  p50', typical('p50'), 'ms');
  report('  p99', typical('p99'), 'ms');
  report('  CPU for each request, Node', typical('nodeMs'), 'ms');
  report('  CPU for each request, PostgreSQL', typical('databaseMs'), 'ms');
  report('  peak memory', peakMb(pids[0]), 'MB', { atMost: 300 });
}

function compare(side, base, targets = {}) {
  const ratios = (figure) => side.runs.map((run, index) => run[figure] / base.runs[index][figure]);
  report(`  throughput against: ${base.name}`, median(ratios('perSecond')), '', targets.perSecond);
  report('    in the worst turn', Math.min(...ratios('perSecond')));
  report('    in the best turn', Math.max(...ratios('perSecond')));
  report('  p99 against that', median(ratios('p99')), '', targets.p99);
}

await benchmark(async () => {
  const postgres = await startPostgres();
  const floor = await startFloor(postgres);
  const { env, url: databaseUrl } = await postgres.newDatabase();
  const replicas = [await startService(env), await startService(env)];
  const [urls, pids] = [replicas.map(({ url }) => url), replicas.map(({ child }) => child.pid)];
  const side = async (name, session) => ({
    name,
    pids,
    clients: await playingClients(urls[0], CLIENTS, session),
  });
  const classic = await side('Classic');
  // The benchmark's players are live, and this table is not.
  await new Connection(urls[0]).must(OPERATOR_KEY, 'PATCH', '/v1/tables/las-vegas', { live: true });
  const deep = await side('A shoe dealt to 75%', { tableId: 'las-vegas' });
  const two = await side('Two replicas, alternating');
  two.clients = alternating(two.clients, urls);

  const limited = await side('Players with limits');
  await limit(limited.clients, urls[0], databaseUrl);

  const sides = [floor, classic, limited, deep, two];
  for (const each of sides) await drive(Object.assign(each, { runs: [] }).clients, WARM_UP_SECONDS);
  for (let run = 0; run < RUNS; run++)
    for (const each of sides) each.runs.push(await measure(each, postgres));

  describe(floor);
  for (const each of [classic, deep]) {
    describe(each);
    compare(each, floor, { perSecond: { atLeast: 0.8 }, p99: { atMost: 3 } });
  }
  describe(limited);
  compare(limited, classic, { perSecond: { atLeast: 0.9 } });
  describe(two);
  compare(two, classic);
});
