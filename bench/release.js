// This build beside the last release: durable play, what a round takes on disk, and an embedded first start.
import { execFileSync } from 'node:child_process';
import { queryOnce, ROOT } from '../test/support/database.js';
import { drive, playingClients } from './clients.js';
import { median, peakMb, report } from './measure.js';
import { benchmark, scratchFolder, startPostgres, startService } from './stage.js';

const RELEASE_COMMIT = 'ca8017c';
const TURNS = Number(process.env.RUNS ?? 16);
const SECONDS = 10;
const WARM_UP_SECONDS = 15;
const HISTORY_TABLES = ['rounds', 'round_seats', 'open_stakes', 'ledger', 'journal', 'journal_tree'];

/** Builds it from this repository's history. */
function builtRelease() {
  const folder = scratchFolder();
  execFileSync('sh', ['-c', `git archive ${RELEASE_COMMIT} | tar -x -C "$0"`, folder], { cwd: ROOT });
  execFileSync('npm', ['ci', '--no-audit', '--no-fund'], { cwd: folder, stdio: 'inherit' });
  return folder;
}

async function startSide(postgres, root) {
  const { env, url } = await postgres.newDatabase();
  const service = await startService(env, root);
  const clients = await playingClients(service.url);
  await drive(clients, WARM_UP_SECONDS);
  return { root, service, clients, databaseUrl: url, turns: [] };
}

/** Tables and indexes, in a database that only play over HTTP has filled. */
async function bytesForEachRound({ databaseUrl }, tables) {
  const [{ bytes }] = await queryOnce(
    databaseUrl,
    `SELECT (SELECT sum(pg_total_relation_size(name)) FROM unnest($1::regclass[]) name) / count(*) AS bytes FROM rounds`,
    [tables],
  );
  return Number(bytes);
}

/** With some play, during which the database's code is still being compiled. */
async function firstStartPeak({ root }) {
  const service = await startService({ DATA_DIR: scratchFolder() }, root);
  await drive(await playingClients(service.url), SECONDS);
  const peak = peakMb(service.child.pid);
  await service.kill('SIGTERM');
  return peak;
}

await benchmark(async () => {
  const postgres = await startPostgres();
  const other = await startSide(postgres, process.env.BESIDE ?? builtRelease());
  const own = await startSide(postgres, ROOT);
  // Each goes first in every other pair of turns, since a machine's speed drifts.
  for (let turn = 0; turn < TURNS; turn++)
    for (const side of turn % 2 ? [own, other] : [other, own])
      side.turns.push(await drive(side.clients, SECONDS));

  async function both(name, unit, measure, target) {
    report(name, await measure(own), unit, target);
    report('  the other build', await measure(other), unit);
  }
  const ratios = (figure) => own.turns.map((turn, index) => turn[figure] / other.turns[index][figure]);

  await both('Durable play, 32 clients', 'requests/s', ({ turns }) =>
    median(turns.map(({ perSecond }) => perSecond)),
  );
  report('  rate against that', median(ratios('perSecond')), '', { atLeast: 0.9 });
  report('    in the worst turn', Math.min(...ratios('perSecond')));
  report('    in the best turn', Math.max(...ratios('perSecond')));
  report('  p99 against that', median(ratios('p99')));
  await both('A round, stored for good', 'bytes', (side) => bytesForEachRound(side, HISTORY_TABLES), {
    atMost: 1600,
  });
  await both(
    'Its idempotency keys, for a day',
    'bytes',
    (side) => bytesForEachRound(side, ['idempotency_keys']),
    { atMost: 800 },
  );
  for (const { service } of [own, other]) await service.kill('SIGTERM');
  await both('Peak memory of an embedded first start', 'MB', firstStartPeak, { atMost: 600 });
});
