import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { BlackjackClient } from '../../src/client/index.js';
import { callersOf } from './api.js';
import { CHROMIUM } from './chromium.js';
import { ROOT } from './database.js';
import { wholeJournal } from './journal.js';
import { startProcess } from './process.js';

const FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];
const PATIENCE_MS = 30_000;
const AXE = join(ROOT, 'node_modules/axe-core/axe.min.js');

export const describeInBrowser = CHROMIUM ? describe : describe.skip;

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });

/** Waits for the text to be on show. */
export const sees = (scope, text) => scope.getByText(text).first().waitFor();

/** The cards of a hand or of the dealer, as a screen reader names them. */
export function cardsOf(page, name) {
  const cards = page.getByRole('group', { name, exact: true }).getByRole('img');
  return cards.evaluateAll((images) => images.map((image) => image.getAttribute('aria-label')));
}

export const tableNamed = (page, name) => page.getByRole('region', { name: `${name} table` });

/** Cards go to each seat, the dealer, each seat again and the hole, and then as they are drawn. */
export async function deal(page, cards) {
  await page.getByLabel('Practice cards').fill(cards);
  await button(page, /^Deal/).click();
}

/** Lets each matching write through and drops its answer, until the function that it gives is called. */
export async function loseReplies(page, url) {
  const lose = (route) =>
    route.request().method() === 'GET' ? route.fallback() : route.fetch().then(() => route.abort());
  await page.route(url, lose);
  return () => page.unroute(url, lose);
}

/** Lets each matching write through and holds its answer until `release`. `done` resolves when the first has one. */
export async function holdReplies(page, url) {
  let release, onDone;
  const released = new Promise((resolve) => (release = resolve));
  const done = new Promise((resolve) => (onDone = resolve));
  await page.route(url, async (route) => {
    if (route.request().method() === 'GET') return route.fallback();
    const response = await route.fetch();
    onDone();
    await released;
    await route.fulfill({ response });
  });
  return { done, release };
}

export async function axeViolations(page) {
  await page.evaluate(readFileSync(AXE, 'utf8'));
  const { violations } = await page.evaluate('axe.run()');
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** The built service and a browser for one file. Any console error, or request to another host, fails its test. */
export function useBrowser(env = {}) {
  let browser;
  let complaints = [];

  const site = {
    service: null,

    /** A tab in a browser profile of its own. Without motion, the cards are dealt at once. */
    async open(url = site.service.url, options = {}) {
      const context = await browser.newContext({ reducedMotion: 'reduce', ...options });
      const { origin } = new URL(url);
      context.setDefaultTimeout(PATIENCE_MS);
      context.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
      context.on('weberror', (thrown) => complaints.push(String(thrown.error())));
      context.on('request', (request) => {
        const target = new URL(request.url());
        if (target.protocol !== 'data:' && target.origin !== origin) complaints.push(`request to ${target}`);
      });
      const page = await context.newPage();
      await page.goto(url);
      return page;
    },

    /** Signs up through the form, and stays at the address. */
    async signUp(name, url, options) {
      const page = await site.open(url, options);
      await page.getByLabel('Your name').fill(name);
      await button(page, 'Start with play chips').click();
      await page.getByRole('navigation').getByText(name).waitFor();
      return page;
    },

    /** Pastes a token or key into the field with this label. */
    async signIn(label, credential, path) {
      const page = await site.open(site.service.url + path);
      await page.getByLabel(label).fill(credential);
      await page.getByLabel(label).press('Enter');
      await page.getByLabel('Your name').waitFor({ state: 'detached' });
      return page;
    },

    /** A new player with play chips, at a private table. It goes by no lobby, which is slow to work out its odds. */
    async sitAt(tableId, options, url = site.service.url) {
      const client = site.client();
      const player = await client.signUp('Player');
      const session = await client.openSession({ tableId });
      const page = await site.openAs(player.token, `/#/play/${session.id}`, options, url);
      await sees(page, 'Pick a chip');
      return { page, client, player, session };
    },

    /** A tab that already has this player's token. */
    openAs(token, path, options, url = site.service.url) {
      const origins = [{ origin: url, localStorage: [{ name: 'blackjack.token', value: token }] }];
      return site.open(url + path, { storageState: { cookies: [], origins }, ...options });
    },

    /** Presses Verify once the round has a proof: an export of the journal waits for all to be sealed. */
    async verify(page) {
      await wholeJournal(callersOf(site.service.url).auditor);
      await button(page, 'Verify').click();
    },

    client: (token) => new BlackjackClient({ baseUrl: site.service.url, token }),

    /** The browser itself logs each refused or broken request, so a test that causes one says so. */
    expectFailedRequests(pattern) {
      expect(complaints).toContainEqual(expect.stringMatching(pattern));
      complaints = complaints.filter((complaint) => !pattern.test(complaint));
    },
  };

  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: CHROMIUM, args: FLAGS });
    site.service = await startProcess(env);
  });
  afterEach(async () => {
    const found = complaints;
    await Promise.all(browser.contexts().map((context) => context.close()));
    complaints = [];
    expect(found).toEqual([]);
  });
  afterAll(() => Promise.all([browser?.close(), site.service?.stop()]));
  return site;
}
