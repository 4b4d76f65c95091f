import { button, describeInBrowser, sees, useBrowser } from '../support/browser.js';

describeInBrowser('Swagger UI', () => {
  const site = useBrowser();

  test('a newcomer plays a first hand by its introduction', async () => {
    const page = await site.open(`${site.service.url}/docs`);
    await sees(page, 'Your first hand');

    /** Sends the route's example unless given a body, and reads the reply off the page. */
    async function execute(operationId, { id, body } = {}) {
      const route = page.locator(`.opblock[id$="-${operationId}"]`);
      const heading = route.locator('.opblock-summary-control');
      if ((await heading.getAttribute('aria-expanded')) !== 'true') await heading.click();
      else await button(route, 'Clear').click();
      const shown = route.locator('.live-responses-table .highlight-code code');
      await shown.waitFor({ state: 'detached' });
      if (id) await route.getByPlaceholder('id', { exact: true }).fill(id);
      if (body) await route.locator('textarea').fill(JSON.stringify(body));
      await button(route, 'Execute').click();
      return JSON.parse(await shown.textContent());
    }

    const { token, balance } = await execute('createPlayer');
    expect(balance).toBe(100_000);
    await page.locator('.auth-wrapper .authorize').click();
    const bearer = page.locator('.auth-container', { hasText: 'bearer' }).first();
    await bearer.locator('input').fill(token);
    await button(bearer, 'Apply credentials').click();
    await button(bearer, 'Close').click();

    const { id } = await execute('openSession');
    let session = await execute('placeBets', { id });
    while (session.round.phase !== 'settled') {
      const body = session.round.phase === 'insurance' && { action: 'decline-insurance' };
      session = await execute('takeAction', { id, body: body || { action: 'stand' } });
    }

    const [seat] = session.round.seats;
    const returned = { blackjack: 2.5, win: 2, push: 1, lose: 0 }[seat.hands[0].outcome] * seat.bet;
    expect(session.balance).toBe(100_000 - seat.bet + returned);
  });
});
