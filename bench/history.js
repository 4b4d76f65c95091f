// A large history on PostgreSQL: exports, verification, paging, reports, and what it costs play.
import { join } from 'node:path';
import { BIN, queryOnce } from '../test/support/database.js';
import { AUDITOR_KEY, launch } from '../test/support/process.js';
import { drive, playingClients } from './clients.js';
import { Connection } from './connection.js';
import { download, reportPlayDuringExport } from './exporting.js';
import { addRounds } from './filler.js';
import { cpuMs, median, peakMb, report, timed } from './measure.js';
import { benchmark, scratchFolder, startPostgres, startService, stopLater } from './stage.js';

const ROUNDS = Number(process.env.ROUNDS ?? 1_000_000);
const RUNS = 15;
const SECONDS = 3;
const WARM_UP_SECONDS = 15;
const FLAT_MEMORY = { atMost: 300 };
const NO_DEARER = { atMost: 1.25 };

async function verify(file, rounds) {
  const run = stopLater(launch([BIN, 'verify', file]));
  const used = {};
  const { pid } = run.child;
  const sampling = setInterval(
    () => Object.assign(used, { cpu: cpuMs(pid), peak: peakMb(pid) || used.peak }),
    50,
  );
  run.child.once('exit', () => clearInterval(sampling));
  const { stdout } = await run.ended;
  if (!new RegExp(`\\(${rounds} verified[^]*OK`).test(stdout)) throw new Error(stdout);
  return used;
}

/** Gives the time for each round of both. */
async function exportAndVerify(env, rounds) {
  console.log(`\nWith ${rounds.toLocaleString('en')} rounds`);
  const file = join(scratchFolder(), 'rounds.ndjson');
  const service = await startService(env);
  const { seconds } = await timed(() => download(`${service.url}/v1/rounds/export`, file));
  report('Export', rounds / seconds, 'rounds/s');
  report('  peak memory of the service', peakMb(service.child.pid), 'MB', FLAT_MEMORY);
  await service.kill('SIGTERM');

  const { cpu, peak } = await verify(file, rounds);
  report('Verify, for each second of CPU', (rounds * 1000) / cpu, 'rounds', { atLeast: 5000 });
  report('  peak memory', peak, 'MB', FLAT_MEMORY);
  return { exporting: seconds / rounds, verifying: cpu / rounds };
}

async function comparePages(url) {
  const connection = new Connection(url);
  const read = (cursor) =>
    connection.must(AUDITOR_KEY, 'GET', `/v1/rounds?limit=200${cursor ? `&cursor=${cursor}` : ''}`);
  let last;
  for (let page = await read(); page.nextCursor; page = await read(last)) last = page.nextCursor;
  const ratios = [];
  while (ratios.length < 200)
    ratios.push((await timed(() => read(last))).seconds / (await timed(() => read())).seconds);
  report('The last page of rounds against the first', median(ratios), '', NO_DEARER);
}

async function timeReports({ url, child }) {
  for (const path of [
    'reports/returns',
    'reports/reconciliation',
    'ledger/export',
    'rounds/export?format=csv',
  ])
    report(`GET /v1/${path}`, (await timed(() => download(`${url}/v1/${path}`))).seconds, 's');
  report('  peak memory of the service', peakMb(child.pid), 'MB', FLAT_MEMORY);
}

/** Tables and indexes, in a database that only play over HTTP has filled. */
async function reportStorage({ url }) {
  const [{ history, keys }] = await queryOnce(
    url,
    `SELECT (pg_total_relation_size('rounds') + pg_total_relation_size('round_players') + pg_total_relation_size('ledger')) / count(*) AS history,
            pg_total_relation_size('idempotency_keys') / count(*) AS keys FROM rounds`,
  );
  report('Stored for each round, for good', Number(history), 'bytes');
  report('  and for a day, as idempotent replies', Number(keys), 'bytes');
}

await benchmark(async () => {
  const postgres = await startPostgres();
  const [full, empty] = [await postgres.newDatabase(), await postgres.newDatabase()];
  // Autovacuum would get to this by itself, but in the middle of a measurement.
  const settle = async () => {
    for (const statement of ['VACUUM ANALYZE', 'CHECKPOINT']) await queryOnce(full.url, statement);
  };

  await addRounds(full.env, ROUNDS / 10).then(settle);
  const tenth = await exportAndVerify(full.env, ROUNDS / 10);
  await addRounds(full.env, ROUNDS - ROUNDS / 10).then(settle);
  const whole = await exportAndVerify(full.env, ROUNDS);
  report(
    'Export time for each round, against a tenth as many',
    whole.exporting / tenth.exporting,
    '',
    NO_DEARER,
  );
  report(
    'Verify time for each round, against a tenth as many',
    whole.verifying / tenth.verifying,
    '',
    NO_DEARER,
  );

  const service = await startService(full.env);
  await comparePages(service.url);
  await timeReports(service);

  const onFull = await playingClients(service.url);
  const onEmpty = await playingClients((await startService(empty.env)).url);
  for (const clients of [onFull, onEmpty]) await drive(clients, WARM_UP_SECONDS);
  const ratios = [];
  while (ratios.length < RUNS)
    ratios.push((await drive(onFull, SECONDS)).perSecond / (await drive(onEmpty, SECONDS)).perSecond);
  report('Play against a database that began empty', median(ratios), '', { atLeast: 0.8 });
  await reportStorage(empty);
  await reportPlayDuringExport(service.url, onFull);
});
