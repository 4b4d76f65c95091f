import { ok } from '../support/api.js';
import { describeInBrowser, useBrowser } from '../support/browser.js';
import { useService } from '../support/service.js';
import { testBooks } from './office/books.js';
import { testJobs } from './office/jobs.js';
import { testMoney } from './office/money.js';
import { testPlainWords } from './office/plain-words.js';
import { testQuestions } from './office/questions.js';
import { testUnconfirmed } from './office/unconfirmed.js';

describeInBrowser("the staff's pages", () => {
  const world = useService({ WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' });
  const site = useBrowser(world);

  afterEach(async () => {
    for (const { id } of await world.operator.all('/v1/webhooks'))
      await ok(world.operator.delete(`/v1/webhooks/${id}`));
  });

  describe('the back office', () => testJobs(site, world));
  describe('what the office asks before a change, and what it sends', () => testQuestions(site, world));
  describe('a change in the office whose reply is lost', () => testUnconfirmed(site, world));
  describe('currencies and wallets in the office', () => testMoney(site, world));
  describe('the office in plain words', () => testPlainWords(site, world));
  describe('the books in the office', () => testBooks(site, world));
});
