import { callersOf, eventually, times } from '../support/api.js';
import { cuttingRelay, FAULT_CYCLES, persistentClients } from '../support/fault-drill.js';
import { watchJournal } from '../support/journal-watch.js';
import { describeOnOwnServer } from '../support/own-server.js';
import { freePort, privatePostgres } from '../support/private-postgres.js';
import { serve } from '../support/process.js';
import { startWalletDrill } from '../support/wallet-drill.js';

describeOnOwnServer('faults on PostgreSQL', () => {
  let postgres, toDatabase, toReplica, replicas, ports, callers, wallet;
  const startReplica = (index) =>
    serve({
      DATABASE_URL: `postgresql://postgres@127.0.0.1:${toDatabase.port}/postgres`,
      PORT: ports[index],
      SEED_KEY: 'the-seed-key-of-the-fault-drill',
      WEBHOOK_ALLOWED_HOSTS: '127.0.0.1',
    });
  const isReady = async ({ url }) => (await fetch(`${url}/health/ready`)).ok;

  beforeAll(async () => {
    postgres = await privatePostgres();
    toDatabase = await cuttingRelay(postgres.port, 'commit_changes');
    ports = [await freePort(), await freePort()];
    replicas = await times(2, startReplica);
    toReplica = await cuttingRelay(ports[1], 'POST /v1/sessions');
    callers = callersOf(replicas[0].url);
    wallet = await startWalletDrill(callers, 4);
  });

  afterAll(async () => {
    await Promise.all(replicas.map((replica) => replica.kill()));
    [toDatabase, toReplica, wallet].forEach((server) => server.close());
    postgres.remove();
  });

  test(
    'what is stored, followed, delivered and signed is exactly what was acknowledged',
    async () => {
      const expectJournal = await watchJournal(
        callers,
        replicas.map(({ url }) => url),
      );
      const drill = await persistentClients(
        callers,
        [replicas[0].url, `http://127.0.0.1:${toReplica.port}`],
        6,
        wallet,
      );
      for (let cycle = 0; cycle < FAULT_CYCLES; cycle++) {
        await drill.moreRounds();
        toDatabase.toCut = toReplica.toCut = 3;
        await eventually(() => toDatabase.toCut + toReplica.toCut === 0);

        await wallet.duringDebits(() => replicas[cycle % 2].kill());
        await drill.moreRounds();
        replicas[cycle % 2] = await startReplica(cycle % 2);

        postgres.crash();
        await eventually(async () => !(await isReady(replicas[0])));
        postgres.start();
      }
      await drill.moreRounds();
      await drill.stopAndAudit();
      await expectJournal(drill);
      expect(drill.replays).toBeGreaterThan(0);
    },
    (FAULT_CYCLES + 2) * 90_000,
  );
});
