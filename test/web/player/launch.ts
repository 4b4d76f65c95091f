import { ok } from '../../support/api.js';
import { axeViolations, button, sees } from '../../support/browser.js';
import { useHost } from '../../support/host.js';
import { enter, tournamentsOf, untilUnderWay } from '../../support/tournaments.js';

const PHONE = { width: 360, height: 640 };
const link = (scope, name) => scope.getByRole('link', { name, exact: true });
const addressOf = ({ page }) => page.frames()[1].evaluate('location.hash');
const offersOf = (scope) => scope.locator('main').locator('button, input, a').count();

/** As in a browser that has no `location.ancestorOrigins`. The property itself cannot be removed. */
const hideAncestors = () => (globalThis.DOMStringList.prototype.item = () => null);

export function testLaunch(site, world) {
  const frameIn = useHost(site);

  async function launched(body) {
    const { operator, livePlayer } = world;
    const player = await livePlayer(2500, 'Customer');
    const { url } = await ok(operator.post(`/v1/players/${player.id}/launches`, body));
    return { operator, player, url };
  }

  test('opens its table signed in, survives a reload, and works once', async () => {
    const { operator, player, url } = await launched({ tableId: 'classic' });
    const page = await site.open(url);
    await button(page, 'Deal 100').waitFor();
    expect(page.url()).toMatch(/#\/play\/[\da-f-]+$/);
    await page.reload();
    await sees(page, 'Chips 2,500');

    await ok(operator.transfer(player, 'deposit', 500));
    await sees(page, 'Chips 3,000');
    await ok(operator.send('put', `/v1/players/${player.id}/limits`, { dailyLoss: 50 }));
    await button(page, 'Deal 100').click();
    await sees(page, 'Your daily loss limit leaves 50 to bet until');

    await ok(operator.post(`/v1/players/${player.id}/tokens`));
    await page.reload();
    await sees(page, 'You have been signed out. Open the game again from your account.');
    expect(await page.locator('main label').allInnerTexts()).toEqual(['Player’s token']);
    expect(await link(page, 'API').count()).toBe(0);

    await sees(await site.open(url), 'This link was used or has expired.');
    site.expectFailedRequests(/status of 4(01|22)/);
  });

  test.each(['table', 'lobby', 'history'])(
    'works in a frame that is denied storage, and asks for a new launch when its %s is reloaded',
    async (place) => {
      const { url } = await launched({ language: 'de' });
      const initScript = `for (const area of ['localStorage', 'sessionStorage']) if (parent !== window)
      Object.defineProperty(window, area, { get() { throw new DOMException('denied', 'SecurityError'); } })`;
      const { frame, page } = await frameIn(url, { initScript });
      await button(frame.getByRole('region', { name: 'Tisch Classic' }), 'Spielen').click();
      await button(frame, 'Geben 100').waitFor();
      if (place !== 'table') await link(frame, place === 'lobby' ? 'Tische' : 'Verlauf').click();
      await page.frames()[1].evaluate('location.reload()');
      await sees(frame, 'Öffnen Sie das Spiel erneut über Ihr Konto.');
      expect(await offersOf(frame)).toBe(0);
    },
  );

  test('speaks its language and currency on a phone, also after a reload, and tells its host', async () => {
    const { operator } = world;
    await operator.post('/v1/currencies', { code: 'EUR', decimals: 2 });
    await operator.table({ name: 'Eurotisch', currency: 'EUR', brand: 'rhein', minBet: 250, betStep: 50 });
    const customer = { name: 'Maximiliane von Hohenzollern', currency: 'EUR', brand: 'rhein' };
    const player = await ok(operator.post('/v1/players', customer));
    const { url } = await operator.launch(player, { language: 'de_DE' });
    const host = await frameIn(url, { viewport: PHONE });
    const { frame, page } = host;
    await host.told({ type: 'cashier' });
    await ok(operator.transfer(player, 'deposit', 123_450));
    await sees(frame, 'Guthaben 1.234,50 €');
    await host.told({ balance: 123_450 });
    await button(frame, 'Beenden').click();
    await host.told({ type: 'exit' });
    expect(await host.messages()).toEqual(
      [
        { type: 'ready' },
        { type: 'balance', balance: 0, currency: 'EUR' },
        { type: 'cashier' },
        { type: 'balance', balance: 123_450, currency: 'EUR' },
        { type: 'exit' },
      ].map((message) => ({ source: 'blackjack', ...message })),
    );

    await host.reload();
    await sees(frame.getByRole('region', { name: 'Tisch Eurotisch' }), 'Einsätze 2,50 € bis');
    const inner = page.frames()[1];
    expect(await inner.evaluate('[document.documentElement.lang, document.title]')).toEqual([
      'de-DE',
      'Tische · Blackjack',
    ]);
    expect(await frame.getByRole('region', { name: 'Tisch Classic' }).count()).toBe(0);
    expect(await frame.locator('a[href^="/docs"]').count()).toBe(0);
    const exit = await button(frame, 'Beenden').boundingBox();
    expect([exit.x + exit.width <= PHONE.width, exit.y + exit.height <= 52]).toEqual([true, true]);
    expect(await axeViolations(inner)).toEqual([]);

    await link(frame, customer.name).click();
    await frame.getByLabel('Höchstverlust pro Tag').fill('12,50');
    await button(frame, 'Limits speichern').click();
    await sees(frame, 'Noch 12,50 € bis');
    expect((await operator.read(`/v1/players/${player.id}/limits`)).own).toEqual({ dailyLoss: 1250 });
    expect(await inner.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);
  });

  test('falls back to the browser’s language, and leads back only to the operator’s returnUrl', async () => {
    const returnUrl = `${world.url}/favicon.svg?back`;
    const { url } = await launched({ language: 'fr', returnUrl });
    const page = await site.open(`${url}&returnUrl=https://forged.example/`, { locale: 'es-MX' });
    await sees(page, 'Elige una mesa');
    await page.reload();
    await link(page, 'Salir').click();
    await page.waitForURL(returnUrl);
  });

  test('a host that does not act on exit is taken to the returnUrl', async () => {
    const returnUrl = `${world.url}/favicon.svg?back`;
    const host = await frameIn((await launched({ returnUrl })).url);
    const heard = [];
    await host.page.exposeFunction('report', (type) => heard.push(type));
    await host.page.evaluate("addEventListener('message', ({ data }) => report(data.type))");
    await link(host.frame, 'Exit').click();
    await host.page.waitForURL(returnUrl);
    expect(heard).toContain('exit');
  });

  test('a host that hides its address, and fits only a wildcard, hears all once it has written', async () => {
    const { url } = await launched({});
    const host = await frameIn(url, {
      attributes: 'referrerpolicy="no-referrer"',
      initScript: hideAncestors,
    });
    await sees(host.frame, 'Chips 2,500');
    expect(await host.messages()).toEqual([]);
    await host.page.evaluate((origin) => globalThis.frames[0].postMessage('hello', origin), world.url);
    await host.told({ type: 'balance' });
    expect((await host.messages()).map(({ type }) => type)).toEqual(['ready', 'balance']);
  });

  test.each([
    ['exact origin, with its address hidden', (origin) => ['https://other.example', origin], true],
    ['wildcard for another name', () => ['http://*.localhost:*', 'https://localhost:*', "'self'"], false],
  ])('FRAME_ANCESTORS with the host’s %s', async (_, entries, isTold) => {
    const { url } = await launched({});
    const hiding = isTold ? { attributes: 'referrerpolicy="no-referrer"', initScript: hideAncestors } : {};
    const host = await frameIn(url, hiding);
    await sees(host.frame, 'Chips 2,500');
    // As behind a proxy that drops the header which keeps other sites from framing the page.
    const frameAncestors = entries(new URL(host.page.url()).origin);
    await host.page.route('**/v1/embedding', (route) => route.fulfill({ json: { frameAncestors } }));
    await host.reload();
    await sees(host.frame, 'Chips 2,500');
    // Messages keep their order, so this one comes after any of the page's own.
    await host.page.frames()[1].evaluate("parent.postMessage({ type: 'last' }, '*')");
    await host.told({ type: 'last' });
    expect((await host.messages()).map(({ type }) => type)).toEqual(
      isTold ? ['ready', 'balance', 'last'] : ['last'],
    );
  });

  test.each([
    ['another table', (player) => player.open({ tableId: 'spanish-21' })],
    ['a shared table', (player) => player.open({ tableId: 'classic', shared: true })],
    ['a tournament', async (player) => enter(player, await tournamentsOf(world).create({ rounds: 50 }))],
  ])('leads back to a round under way at %s, with a new code or the same', async (_, open) => {
    const { operator, player, url } = await launched({ tableId: 'classic' });
    const host = await frameIn(url);
    await button(host.frame, 'Deal 100').waitFor();
    const session = await open(player);
    await untilUnderWay(player, session);
    for (const next of [url, (await operator.launch(player, { tableId: 'classic' })).url]) {
      await host.reload(next);
      await host.told({ type: 'ready' });
      expect(await addressOf(host)).toBe(`#/play/${session.id}`);
    }
  });

  test('in a frame, a used link and an ended token offer nothing but the way out', async () => {
    const { operator, player, url } = await launched({ language: 'es' });
    const first = await frameIn(url);
    await sees(first.frame, 'Elige una mesa');
    const second = await frameIn(url);
    await sees(second.frame, 'Este enlace ya se ha usado o ha caducado.');
    await ok(operator.post(`/v1/players/${player.id}/tokens`));
    await sees(first.frame, 'Tu sesión se ha cerrado.');
    for (const host of [first, second]) {
      expect([await offersOf(host.frame), await host.frame.getByRole('navigation').count()]).toEqual([0, 0]);
      await button(host.frame, 'Salir').click();
      await host.told({ type: 'exit' });
    }
    site.expectFailedRequests(/status of 401/);
  });
}
