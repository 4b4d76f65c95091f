import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BlackjackClient } from '../../src/client/index.js';
import { CHROMIUM } from './chromium.js';
import { ROOT } from './database.js';
import { describeIf } from './describe-if.js';
import { wholeJournal } from './journal.js';
import { startTabs } from './tabs.js';

const AXE = join(ROOT, 'node_modules/axe-core/axe.min.js');

export const describeInBrowser = describeIf(CHROMIUM);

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
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(readFileSync(AXE, 'utf8'));
  return page.evaluate(async () => {
    const { violations } = await globalThis.axe.run({ resultTypes: ['violations'] });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  });
}

/** A browser for a file's service. Any console error, or request to another host, fails its test. */
export function useBrowser(world) {
  let tabs;
  let complaints = [];

  const site = {
    /** A tab at a path of the service, or at a whole address. See `startTabs` for the options. */
    open: (path = '/', options) => tabs.open(new URL(path, world.url).href, options),

    /** A tab that already has this player's token. */
    openAs: (token, path, options) =>
      site.open(path, { stored: { localStorage: { 'blackjack.token': token } }, ...options }),

    /** A tab that already has this staff key. */
    openAsStaff: (key, path, options) =>
      site.open(path, { stored: { sessionStorage: { 'blackjack.staff-key': key } }, ...options }),

    /** Signs up through the form, and stays at the address. */
    async signUp(name, path, options) {
      const page = await site.open(path, options);
      await page.getByLabel('Your name').fill(name);
      await button(page, 'Start with play chips').click();
      await page.getByRole('navigation').getByText(name).waitFor();
      return page;
    },

    /** Pastes a token or key into the field with this label. */
    async signIn(label, credential, path) {
      const page = await site.open(path);
      await page.getByLabel(label).fill(credential);
      await page.getByLabel(label).press('Enter');
      await page.getByLabel('Your name').waitFor({ state: 'detached' });
      return page;
    },

    /** A new player with play chips, at a private table. */
    async sitAt(tableId, options) {
      const client = site.client();
      const player = await client.signUp('Player');
      const session = await client.openSession({ tableId });
      const page = await site.openAs(player.token, `/#/play/${session.id}`, options);
      await sees(page, 'Pick a chip');
      return { page, client, player, session };
    },

    /** Presses Verify once the round has a proof: an export of the journal waits for all to be sealed. */
    async verify(page) {
      await wholeJournal(world.auditor);
      await button(page, 'Verify').click();
    },

    client: (token) => new BlackjackClient({ baseUrl: world.url, token }),

    /** Ends the use of every tab, as the end of a test does. */
    putTabsAway: () => tabs.putAway(),

    /** The browser itself logs each refused or broken request, so a test that causes one says so. */
    expectFailedRequests(pattern) {
      expect(complaints).toContainEqual(expect.stringMatching(pattern));
      complaints = complaints.filter((complaint) => !pattern.test(complaint));
    },
  };

  beforeAll(async () => {
    tabs = await startTabs((complaint) => complaints.push(complaint));
  });
  afterEach(async () => {
    const found = [...complaints];
    await tabs.putAway();
    complaints = [];
    expect(found).toEqual([]);
  });
  afterAll(() => tabs?.close());
  return site;
}
