import { ok } from '../support/api.js';
import { describeInBrowser, useBrowser } from '../support/browser.js';
import { HOSTS } from '../support/host.js';
import { useService } from '../support/service.js';
import { testHostNews } from './table/host-news.js';
import { testLanguages } from './table/languages.js';
import { testManyTabs } from './table/many-tabs.js';
import { testReasons } from './table/reasons.js';
import { PLAIN_RULES } from './table/rounds.js';
import { testSeats } from './table/seats.js';
import { testStakes } from './table/stakes.js';
import { testWalletTrouble } from './table/wallet-trouble.js';

describeInBrowser('the table', () => {
  const world = useService({ FRAME_ANCESTORS: HOSTS, WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' });
  const site = useBrowser(world);
  beforeAll(async () => {
    await ok(world.operator.post('/v1/currencies', { code: 'EUR', decimals: 2 }));
    await world.operator.table({ id: 'euro', name: 'Baden', currency: 'EUR', rules: PLAIN_RULES });
  });

  describe('in German and Spanish', () => testLanguages(site, world));
  describe('chips and typed bets', () => testStakes(site, world));
  describe('a wallet in trouble', () => testWalletTrouble(site, world));
  describe("in a casino's page", () => testHostNews(site, world));
  describe('the reasons that it gives', () => testReasons(site, world));
  describe('shared seats', () => testSeats(site, world));
  describe('in many tabs', () => testManyTabs(site, world));
});
