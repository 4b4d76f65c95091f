// `npm run failover`. It takes minutes and needs Patroni, so `npm run drills` leaves it out.
import { callersOf, eventually, times } from '../support/api.js';
import { FAULT_CYCLES, persistentClients } from '../support/fault-drill.js';
import { PatroniCluster } from '../support/patroni-cluster.js';
import { serve } from '../support/process.js';

const cluster = new PatroniCluster();
let replicas = [];

beforeAll(async () => {
  await cluster.start();
  replicas = await times(2, () => serve({ DATABASE_URL: cluster.url }));
}, 180_000);

afterAll(async () => {
  await Promise.all(replicas.map((replica) => replica.kill()));
  await cluster.remove();
});

test(
  'when the primary dies under play, the replicas follow and the stored rounds are the acknowledged ones',
  async () => {
    const urls = replicas.map(({ url }) => url);
    const drill = await persistentClients(callersOf(urls[0]), urls, 8);
    for (let cycle = 0; cycle < FAULT_CYCLES; cycle++) {
      await drill.moreRounds();
      const [primary, heir] = [await cluster.nodeThatIs('primary'), await cluster.nodeThatIs('synchronous')];
      cluster.kill(primary);
      const killedAt = performance.now();
      await drill.moreRounds();
      const seconds = Math.round((performance.now() - killedAt) / 1000);
      process.stderr.write(`Killed ${primary.name}; play went on after ${seconds} s on ${heir.name}\n`);

      expect(await cluster.nodeThatIs('primary')).toBe(heir);
      for (const url of urls) await eventually(async () => (await fetch(`${url}/health/ready`)).ok);
      await cluster.startNode(primary);
      await cluster.whole();
    }
    await drill.stopAndAudit();
  },
  FAULT_CYCLES * 240_000,
);
