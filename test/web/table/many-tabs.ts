import { ok } from '../../support/api.js';
import { button, sees } from '../../support/browser.js';
import { dealt, openTable, PLAIN_RULES } from './rounds.js';

/** One more than the connections that a browser opens to a host over HTTP/1.1. */
const TABS = 7;

export function testManyTabs(site, world) {
  test.each([
    ['private', false, 'Deal 100'],
    ['shared', true, 'Bet 100'],
  ])('seven %s tables can all be played and followed', async (_, shared, verb) => {
    const { id: tableId } = await world.operator.table({ rules: PLAIN_RULES, turnSeconds: 600 });
    const player = await world.signUp();
    const tabs = [];
    while (tabs.length < TABS) {
      const session = await player.open({ tableId, shared });
      const page = tabs.length
        ? await tabs[0].page.context().newPage()
        : await openTable(site, player, session, { untouched: true });
      await page.goto(`${world.url}/#/play/${session.id}`);
      await button(page, verb).waitFor();
      tabs.push({ page, session });
    }

    for (const { page, session } of tabs.slice(1)) {
      await button(page, verb).click();
      await dealt(player, session, 1);
      await sees(page, /Your turn|You (win|lose|break even)/);
    }
    await player.finish(await ok(player.bet(tabs[0].session)));
    await sees(tabs[0].page, /You (win|lose|break even)/);
  });
}
