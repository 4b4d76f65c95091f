// An auditor's jobs on a long history: the audit of a service, the archive, and the audit of that archive.
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { BIN } from '../test/support/database.js';
import { AUDITOR_KEY, launch } from '../test/support/process.js';
import { addHistory } from './filler.js';
import { peakMb, report, timed } from './measure.js';
import { benchmark, scratchFolder, startPostgres, startService, stopLater } from './stage.js';

const ROUNDS = Number(process.env.ROUNDS ?? 1_000_000);
const BESIDE = process.env.BESIDE && resolve(process.env.BESIDE, 'dist/cli/main.js');

async function run(args, bin = BIN) {
  const command = stopLater(launch([bin, ...args], { AUDITOR_KEY }));
  let peak;
  const sampling = setInterval(() => (peak = peakMb(command.child.pid) || peak), 50);
  command.child.once('exit', () => clearInterval(sampling));
  const { result, seconds } = await timed(() => command.ended);
  if (result.code !== 0) throw new Error(result.stdout.slice(0, 2000) + result.stderr);
  return { seconds, peak };
}

function bytesOf(folder) {
  const bytes = { parquet: 0, rest: 0 };
  const text = readFileSync(join(folder, 'manifest.json'), 'utf8');
  for (const { files } of JSON.parse(text).archive.parts)
    for (const file of files) bytes[file.path.startsWith('parquet/') ? 'parquet' : 'rest'] += file.bytes;
  return { ...bytes, rest: bytes.rest + text.length };
}

async function measure(postgres, rounds, beside) {
  const { env } = await addHistory(postgres, rounds, { withLimits: true });
  const service = await startService(env);
  const { url } = service;
  const scratch = scratchFolder();
  const folder = join(scratch, 'archive');
  const audit = (source, state, bin) => run(['audit', source, '--state', join(scratch, state)], bin);
  const archive = () => run(['archive', url, '--to', folder]);
  // The archive comes first, so that every audit of the service finds it as warm.
  const runs = { archive: await archive(), archiveAgain: await archive() };
  // The other build has the first turn and the last, since a machine's speed drifts.
  const besides = beside ? [await audit(url, 'beside', beside)] : [];
  runs.service = await audit(url, 'service');
  if (beside) {
    const again = await audit(url, 'second');
    besides.push(await audit(url, 'second beside', beside));
    runs.against = (besides[0].seconds + besides[1].seconds) / (runs.service.seconds + again.seconds);
  }
  runs.serviceAgain = await audit(url, 'service');
  await service.kill('SIGTERM');
  runs.files = await audit(folder, 'files');
  return { ...runs, bytes: bytesOf(folder) };
}

await benchmark(async () => {
  const postgres = await startPostgres();
  const tenth = await measure(postgres, ROUNDS / 10);
  const whole = await measure(postgres, ROUNDS, BESIDE);
  const describe = (name, job, target) => {
    report(name, ROUNDS / whole[job].seconds, 'rounds/s', target);
    report('  peak memory', whole[job].peak, 'MB', { atMost: 300 });
    report('  against that with a tenth of the rounds', whole[job].peak / tenth[job].peak, '', {
      atMost: 1.25,
    });
  };

  describe(`An audit of a service with ${ROUNDS.toLocaleString('en')} rounds`, 'service', { atLeast: 3000 });
  if (BESIDE)
    report("  its rate, against the other build's", whole.against, '', {
      atLeast: 0.8,
    });
  report('  again, with nothing new', whole.serviceAgain.seconds, 's');
  describe('Archiving them', 'archive');
  report('  again, with nothing new', whole.archiveAgain.seconds, 's');
  report('  a round, Parquet aside', whole.bytes.rest / ROUNDS, 'B', { atMost: 600 });
  report('  a round as Parquet', whole.bytes.parquet / ROUNDS, 'B');
  describe('An audit of the archive', 'files');
  report("  its rate, against the service's audit", whole.service.seconds / whole.files.seconds, '', {
    atLeast: 1,
  });
});
