// A large history on PostgreSQL: exports, verification, paging, reports, and what it costs play.
import { BIN, queryOnce } from '../test/support/database.js';
import { AUDITOR_KEY, launch } from '../test/support/process.js';
import { drive, playingClients } from './clients.js';
import { Connection } from './connection.js';
import { download, exportFrom, reportPlayBesideStandby, reportPlayDuringExports } from './exporting.js';
import { addHistory } from './filler.js';
import { cpuMs, median, peakMb, report, timed } from './measure.js';
import { benchmark, startPostgres, startService, stopLater } from './stage.js';

const ROUNDS = Number(process.env.ROUNDS ?? 1_000_000);
const RUNS = 15;
const SECONDS = 3;
const WARM_UP_SECONDS = 15;
const FLAT_MEMORY = { atMost: 300 };
const PERIOD_ROUNDS = 10_000;
const NO_DEARER = { atMost: 1.25 };

/** By its CPU time, on all of its threads. */
async function verifyFrom({ env, rounds }) {
  const service = await startService(env);
  const run = stopLater(launch([BIN, 'verify', '-']));
  const { pid } = run.child;
  let cpu, peak;
  const sampling = setInterval(() => ([cpu, peak] = [cpuMs(pid), peakMb(pid) || peak]), 50);
  run.child.once('exit', () => clearInterval(sampling));
  await download(`${service.url}/v1/rounds/export`, run.child.stdin);
  const { stdout } = await run.ended;
  if (!new RegExp(`\\(${rounds} verified[^]*OK`).test(stdout)) throw new Error(stdout);
  await service.kill('SIGTERM');
  return { perSecond: (rounds * 1000) / cpu, peak };
}

/** The small history is measured before and after the large one, since a machine's speed drifts. */
async function compareSizes(name, measure, [small, large], target) {
  const before = await measure(small);
  const { perSecond, peak } = await measure(large);
  const after = await measure(small);
  const smallPerSecond = (before.perSecond + after.perSecond) / 2;
  report(`${name} ${small.rounds.toLocaleString('en')} rounds`, smallPerSecond, 'rounds/s');
  report('  peak memory', Math.max(before.peak, after.peak), 'MB');
  report(`${name} ${large.rounds.toLocaleString('en')} rounds`, perSecond, 'rounds/s', target);
  report('  peak memory', peak, 'MB', FLAT_MEMORY);
  report('  time for each round, against the smaller', smallPerSecond / perSecond, '', NO_DEARER);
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

/** A period from the middle of the large history, against a database that holds only so many rounds. */
async function comparePeriods(service, { url, rounds }, alone) {
  const settledAt = async (offset) =>
    (
      await queryOnce(url, `SELECT settled_at FROM rounds ORDER BY 1 OFFSET ${offset} LIMIT 1`)
    )[0].settled_at.toJSON();
  const period = `from=${await settledAt(rounds / 2)}&to=${await settledAt(rounds / 2 + PERIOD_ROUNDS)}`;
  const small = await startService(alone.env);
  const seconds = async ({ url }, query) =>
    (await timed(() => download(`${url}/v1/reports/reconciliation?${query}`))).seconds;
  const turns = [];
  while (turns.length < 9)
    turns.push([await seconds(service, period), await seconds(small, 'from=2000-01-01')]);
  report(
    `Reconciling ${PERIOD_ROUNDS.toLocaleString('en')} of those rounds`,
    median(turns.map(([one]) => one)),
    's',
  );
  report('  against those rounds alone', median(turns.map(([one, other]) => one / other)), '', {
    atMost: 1.5,
  });
  await small.kill('SIGTERM');
}

await benchmark(async () => {
  const postgres = await startPostgres();
  const [tenth, full] = [await addHistory(postgres, ROUNDS / 10), await addHistory(postgres, ROUNDS)];
  const empty = await postgres.newDatabase();
  await compareSizes('Export', exportFrom, [tenth, full]);
  await compareSizes('Verify', verifyFrom, [tenth, full], { atLeast: 5000 });

  const service = await startService(full.env);
  await comparePages(service.url);
  await timeReports(service);
  await comparePeriods(service, full, await addHistory(postgres, PERIOD_ROUNDS));

  const onFull = await playingClients(service.url);
  const onEmpty = await playingClients((await startService(empty.env)).url);
  for (const clients of [onFull, onEmpty]) await drive(clients, WARM_UP_SECONDS);
  const ratios = [];
  while (ratios.length < RUNS)
    ratios.push((await drive(onFull, SECONDS)).perSecond / (await drive(onEmpty, SECONDS)).perSecond);
  report('Play against a database that began empty', median(ratios), '', { atLeast: 0.8 });
  await reportPlayDuringExports(service.url, onFull);
  await service.kill('SIGTERM');
  await reportPlayBesideStandby(postgres, full);
});
