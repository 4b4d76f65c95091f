import { betsAt, rowOf } from '../support/advantage.js';
import { RELEASES } from '../support/released.js';
import { describeOnEither, Upgraded } from './upgraded.js';

for (const release of RELEASES) {
  describeOnEither(`the rounds of ${release.version}`, release, (load) => {
    const now = new Upgraded(release);
    beforeAll(async () => now.start(await load()));
    afterAll(() => now.stop());

    test('are in the advantage report', async () => {
      const bets = await betsAt(now.operator, await now.auditor.read('/v1/tables/atlantic-city'));
      const { data } = await now.auditor.read('/v1/reports/advantage?tableId=atlantic-city');
      expect(data.length).toBeGreaterThan(0);
      expect(data.length).toBe(new Set(bets.map(({ playerId }) => playerId)).size);
      expect(data).toMatchObject(data.map(({ playerId }) => rowOf(playerId, bets)));
      expect((await now.auditor.read('/v1/reports/advantage')).damagedRounds).toBe(0);
    }, 120_000);
  });
}
