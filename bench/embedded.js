// The embedded database, with fsync on: play when it is empty, with a history, and during an export.
import { drive, playingClients } from './clients.js';
import { download, reportPlayDuringExports } from './exporting.js';
import { addRounds } from './filler.js';
import { peakMb, report, timed } from './measure.js';
import { benchmark, scratchFolder, startService } from './stage.js';

const ROUNDS = Number(process.env.ROUNDS ?? 1_000_000);

async function reportPlay(name, env) {
  const service = await startService(env);
  const clients = await playingClients(service.url);
  await drive(clients, 8);
  const { perSecond, p50, p99, slowest } = await drive(clients, 40);
  report(name, perSecond, 'requests/s');
  report('  p50', p50, 'ms');
  report('  p99', p99, 'ms');
  report('  slowest', slowest, 'ms');
  report('  p50 with one client', (await drive(clients.slice(0, 1), 2)).p50, 'ms');
  report('  peak memory', peakMb(service.child.pid), 'MB');
  return { service, clients };
}

async function reportExport(env) {
  const service = await startService(env);
  const { seconds } = await timed(() => download(`${service.url}/v1/rounds/export`));
  report('An export with no play', seconds, 's');
  report('  peak memory', peakMb(service.child.pid), 'MB');
  await service.kill('SIGTERM');
}

await benchmark(async () => {
  const env = { DATA_DIR: scratchFolder() };
  await (await reportPlay('Play from a first start', env)).service.kill('SIGTERM');
  await addRounds(env, ROUNDS);
  await reportExport(env);
  const { service, clients } = await reportPlay(`Play with ${ROUNDS.toLocaleString('en')} rounds more`, env);
  await reportPlayDuringExports(service.url, clients);
});
