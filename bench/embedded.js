// Play on the embedded database, with fsync on: empty, then with a history, and during its export.
import { drive, playingClients } from './clients.js';
import { reportPlayDuringExport } from './exporting.js';
import { addRounds } from './filler.js';
import { peakMb, report } from './measure.js';
import { benchmark, scratchFolder, startService } from './stage.js';

const ROUNDS = Number(process.env.ROUNDS ?? 100_000);

async function reportPlay(name, env) {
  const service = await startService(env);
  const clients = await playingClients(service.url);
  await drive(clients, 8);
  const { perSecond, p50, p99 } = await drive(clients, 20);
  report(name, perSecond, 'requests/s');
  report('  p50', p50, 'ms');
  report('  p99', p99, 'ms');
  report('  p50 with one client', (await drive(clients.slice(0, 1), 2)).p50, 'ms');
  report('  peak memory', peakMb(service.child.pid), 'MB');
  return { service, clients };
}

await benchmark(async () => {
  const env = { DATA_DIR: scratchFolder() };
  await (await reportPlay('Play from a first start', env)).service.kill('SIGTERM');
  await addRounds(env, ROUNDS);
  const { service, clients } = await reportPlay(`Play with ${ROUNDS.toLocaleString('en')} rounds more`, env);
  await reportPlayDuringExport(service.url, clients);
});
