// The time that it takes to upgrade a first-release database, made by copying that release's own rounds.
import { BIN, queryOnce } from '../test/support/database.js';
import { launch } from '../test/support/process.js';
import { multiplyReleasedRounds, releasedServerDatabase } from '../test/support/released.js';
import { peakMb, report, timed } from './measure.js';
import { benchmark, startPostgres, stopLater } from './stage.js';

const ROUNDS = Number(process.env.ROUNDS ?? 1_000_000);

await benchmark(async () => {
  const postgres = await startPostgres();
  const { env, url } = await releasedServerDatabase({ serverUrl: postgres.url });
  await multiplyReleasedRounds(url, ROUNDS);
  await queryOnce(url, 'CHECKPOINT');

  const run = stopLater(launch([BIN, 'migrate'], env));
  let peak = 0;
  const sampling = setInterval(() => (peak = peakMb(run.child.pid) || peak), 500);
  run.child.once('exit', () => clearInterval(sampling));
  const { result, seconds } = await timed(() => run.ended);
  if (result.code !== 0) throw new Error(result.stderr);
  const [{ rounds, verbatim }] = await queryOnce(
    url,
    'SELECT count(*) AS rounds, count(verbatim) AS verbatim FROM rounds',
  );
  if (Number(verbatim) > 0) throw new Error(`${verbatim} rounds were not converted`);
  report(`Upgrading ${Number(rounds).toLocaleString('en')} rounds`, seconds, 's');
  report('  peak memory', peak, 'MB', { atMost: 300 });
});
