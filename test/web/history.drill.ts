import { describeInBrowser, useBrowser } from '../support/browser.js';
import { useService } from '../support/service.js';
import { testListAndChecks } from './history/list-and-checks.js';
import { testReplay } from './history/replay.js';
import { testSearch } from './history/search.js';
import { testTournaments } from './history/tournaments.js';

// In this order: the first counts all of the service's rounds, and the second its live ones.
describeInBrowser('the pages of past rounds', () => {
  const world = useService();
  const site = useBrowser(world);

  describe('the history', () => testListAndChecks(site, world));
  describe('searching the history', () => testSearch(site, world));
  describe("a round's page", () => testReplay(site, world));
  describe('a tournament', () => testTournaments(site, world));
});
