import { ok } from '../support/api.js';
import { describeInBrowser, useBrowser } from '../support/browser.js';
import { useService } from '../support/service.js';
import { testSkill } from './learning/skill.js';
import { testTournaments } from './learning/tournaments.js';
import { testTrainer } from './learning/trainer.js';

describeInBrowser("a player's pages beyond the table", () => {
  const world = useService({ WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' });
  const site = useBrowser(world);
  beforeAll(async () => {
    await ok(world.operator.post('/v1/currencies', { code: 'EUR', decimals: 2 }));
    await world.operator.table({ id: 'euros', name: 'Euro table', currency: 'EUR' });
  });

  describe('the counting trainer', () => testTrainer(site, world));
  describe("one's own skill", () => testSkill(site, world));
  // Last, because it moves the clock.
  describe('tournaments', () => testTournaments(site, world));
});
