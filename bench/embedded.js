// The embedded database, with fsync on: play when it is empty, with a history, and during an export.
import { drive, playingClients } from './clients.js';
import { exportFrom, reportPlayDuringExports } from './exporting.js';
import { addRounds } from './filler.js';
import { peakMb, report } from './measure.js';
import { benchmark, scratchFolder, startService } from './stage.js';

const ROUNDS = Number(process.env.ROUNDS ?? 1_000_000);
const FLAT = { atMost: 1.25 };

async function reportPlay(name, env) {
  const service = await startService(env);
  const clients = await playingClients(service.url);
  await drive(clients, 8);
  const { perSecond, p50, p99, slowest } = await drive(clients, 40);
  report(name, perSecond, 'requests/s');
  report('  p50', p50, 'ms');
  report('  p99', p99, 'ms');
  report('  slowest', slowest, 'ms');
  report('  peak memory', peakMb(service.child.pid), 'MB');
  return { service, clients };
}

async function reportExport(env, rounds) {
  const { perSecond, peak } = await exportFrom({ env, rounds });
  report(`Export ${rounds.toLocaleString('en')} rounds`, perSecond, 'rounds/s');
  report('  peak memory', peak, 'MB');
  return peak;
}

await benchmark(async () => {
  await (await reportPlay('Play from a first start', { DATA_DIR: scratchFolder() })).service.kill('SIGTERM');

  const env = { DATA_DIR: scratchFolder() };
  await addRounds(env, ROUNDS / 10);
  const smallPeak = await reportExport(env, ROUNDS / 10);
  await addRounds(env, ROUNDS - ROUNDS / 10);
  report('  against the smaller', (await reportExport(env, ROUNDS)) / smallPeak, '', FLAT);

  const { service, clients } = await reportPlay(`Play with ${ROUNDS.toLocaleString('en')} rounds`, env);
  await reportPlayDuringExports(service.url, clients);
  report('Peak memory after all that play', peakMb(service.child.pid), 'MB');
});
