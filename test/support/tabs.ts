import { chromium } from 'playwright-core';
import { CHROMIUM } from './chromium.js';

const FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-gpu',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];
const PATIENCE_MS = 30_000;
const DESKTOP = { width: 1280, height: 720 };
/** A document of the service that runs no script. */
const AT_REST = '/favicon.svg';

/** The pages' pauses, back-offs and polls take a tenth of their time. Their time limits are longer, and stay. */
function hurry() {
  const wait = setTimeout;
  globalThis.setTimeout = (run, ms, ...args) => wait(run, ms > 100 && ms <= 5000 ? ms / 10 : ms, ...args);
}

function replaceStorage(stored) {
  for (const area of ['localStorage', 'sessionStorage']) {
    window[area].clear();
    Object.assign(window[area], stored[area]);
  }
}

/**
 * A browser's tabs, each in a profile of its own. A tab is emptied and used again, since a new one costs more than
 * most tests do. `complain` hears of each console error and each request to another host.
 */
export async function startTabs(complain) {
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: FLAGS });
  const tabs = new Set();

  async function create(kind, { untouched, initScript, frames, ...options }) {
    // Without motion, the cards are dealt at once.
    const context = await browser.newContext({ reducedMotion: 'reduce', viewport: DESKTOP, ...options });
    const tab = { kind, untouched, viewport: options.viewport ?? DESKTOP };
    context.setDefaultTimeout(PATIENCE_MS);
    context.on('console', (message) => {
      // A full browser asks for an icon for the document at rest, which names none.
      if (message.type() === 'error' && !message.location().url.endsWith('/favicon.ico'))
        complain(message.text());
    });
    context.on('weberror', (thrown) => complain(String(thrown.error())));
    context.on('request', (request) => {
      const target = new URL(request.url());
      if (target.protocol !== 'data:' && ![tab.origin, frames].includes(target.origin))
        complain(`request to ${target}`);
    });
    if (!untouched) await context.addInitScript(hurry);
    if (initScript) await context.addInitScript(initScript);
    tab.page = await context.newPage();
    tabs.add(tab);
    return tab;
  }

  async function putAway(tab) {
    const { page } = tab;
    const context = page.context();
    if (tab.untouched || page.isClosed()) {
      tabs.delete(tab);
      return context.close();
    }
    for (const other of context.pages()) if (other !== page) await other.close();
    page.removeAllListeners('request');
    await page.unrouteAll({ behavior: 'ignoreErrors' });
    await context.setOffline(false);
    await page.goto(tab.origin + AT_REST);
    if (page.viewportSize().width !== tab.viewport.width) await page.setViewportSize(tab.viewport);
    tab.inUse = false;
  }

  return {
    /**
     * Takes a context's options, and `stored`: what localStorage and sessionStorage hold at first.
     * An `untouched` tab keeps real time and serves one test, which may take over its clock or add scripts.
     * `frames` is a second origin that the tab may ask.
     */
    async open(url, { stored = {}, ...options } = {}) {
      const kind = JSON.stringify([options, options.initScript?.name]);
      const tab =
        [...tabs].find((each) => each.kind === kind && !each.inUse) ?? (await create(kind, options));
      const { page, origin } = Object.assign(tab, { inUse: true, origin: new URL(url).origin });
      if (page.url() !== origin + AT_REST) await page.goto(origin + AT_REST);
      await page.evaluate(replaceStorage, stored);
      await page.goto(url);
      return page;
    },
    putAway: () => Promise.all([...tabs].filter(({ inUse }) => inUse).map(putAway)),
    close: () => browser.close(),
  };
}
