import { ok } from '../support/api.js';
import { describeInBrowser, useBrowser } from '../support/browser.js';
import { useService } from '../support/service.js';
import { testDesigner } from './oversight/designer.js';
import { testFlagged } from './oversight/flagged.js';
import { testLeaderboards } from './oversight/leaderboards.js';
import { testTournaments } from './oversight/tournaments.js';

describeInBrowser("the office's pages about the games", () => {
  const world = useService({ WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' });
  const site = useBrowser(world);
  beforeAll(() => ok(world.operator.post('/v1/currencies', { code: 'EUR', decimals: 2 })));

  describe('the designer', () => testDesigner(site, world));
  describe('flagged players', () => testFlagged(site, world));
  describe('leaderboards', () => testLeaderboards(site, world));
  // Last, since they move the clock.
  describe('tournaments', () => testTournaments(site, world));
});
