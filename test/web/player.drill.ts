import { describeInBrowser, useBrowser } from '../support/browser.js';
import { HOSTS } from '../support/host.js';
import { useService } from '../support/service.js';
import { testAccount } from './player/account.js';
import { testCoach } from './player/coach.js';
import { testLaunch } from './player/launch.js';
import { testPrivateTable } from './player/private-table.js';
import { testScreens } from './player/screens.js';
import { testSharedTable } from './player/shared-table.js';
import { testTournamentEntry } from './player/tournament-entry.js';
import { testTwoTabs } from './player/two-tabs.js';
import { testVariants } from './player/variants.js';
import { testWallet } from './player/wallet.js';

// These share a service, because each service takes seconds to work out the lobby's odds.
describeInBrowser("a player's pages", () => {
  const world = useService({
    FRAME_ANCESTORS: `http://127.0.0.1:*,${HOSTS}`,
    WEBHOOK_ALLOWED_HOSTS: '127.0.0.1',
  });
  const site = useBrowser(world);

  describe('a private table', () => testPrivateTable(site, world));
  describe('screens of each size', () => testScreens(site, world));
  describe('the variants', () => testVariants(site, world));
  describe("the table's coach and its own check", () => testCoach(site, world));
  describe("a player's account and chips", () => testAccount(site, world));
  describe("a player's second tab, and a player's lost replies", () => testTwoTabs(site, world));
  describe('a shared table', () => testSharedTable(site, world));
  describe("an operator's launch link", () => testLaunch(site, world));
  describe('a player whose money is in a wallet', () => testWallet(site, world));
  // Last, because it moves the clock.
  describe("a tournament's entry", () => testTournamentEntry(site, world));
});
