import { describeInBrowser, useBrowser } from '../support/browser.js';
import { useService } from '../support/service.js';
import { testDisputes } from './history/disputes.js';
import { testLanguages } from './history/languages.js';
import { testListAndChecks } from './history/list-and-checks.js';
import { testReplay } from './history/replay.js';
import { testSearch } from './history/search.js';
import { testTournaments } from './history/tournaments.js';

// In this order: the first counts all of the service's rounds, the second its live ones, and the last does damage.
describeInBrowser('the pages of past rounds', () => {
  const world = useService();
  const site = useBrowser(world);

  describe('the history', () => testListAndChecks(site, world));
  describe('searching the history', () => testSearch(site, world));
  describe("a round's page", () => testReplay(site, world));
  describe('a tournament', () => testTournaments(site, world));
  describe('money and languages', () => testLanguages(site, world));
  describe('a dispute', () => testDisputes(site, world));
});
