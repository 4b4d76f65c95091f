// Play during a full export, without a standby and with one: the last part of history.js, by itself.
import { drive, playingClients } from './clients.js';
import { reportPlayBesideStandby, reportPlayDuringExports } from './exporting.js';
import { addHistory } from './filler.js';
import { benchmark, startPostgres, startService } from './stage.js';

const ROUNDS = Number(process.env.ROUNDS ?? 1_000_000);
const WARM_UP_SECONDS = 15;

await benchmark(async () => {
  const postgres = await startPostgres();
  const history = await addHistory(postgres, ROUNDS);
  const service = await startService(history.env);
  const clients = await playingClients(service.url);
  await drive(clients, WARM_UP_SECONDS);
  await reportPlayDuringExports(service.url, clients);
  await service.kill('SIGTERM');
  await reportPlayBesideStandby(postgres, history);
});
