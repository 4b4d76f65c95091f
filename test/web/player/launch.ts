import { once } from 'node:events';
import { createServer } from 'node:http';
import { ok } from '../../support/api.js';
import { button, sees } from '../../support/browser.js';

export function testLaunch(site, world) {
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
    await page.getByLabel('Player’s token').waitFor();

    await sees(await site.open(url), 'This link was used or has expired.');
    site.expectFailedRequests(/status of 4(01|22)/);
  });

  test('works in a frame of an allowed site, even where storage is denied', async () => {
    const { url } = await launched({});
    const host = createServer((_, response) =>
      response
        .setHeader('content-type', 'text/html')
        .end(`<link rel="icon" href="data:,"><iframe src="${url}" width="900" height="700"></iframe>`),
    ).listen(0, '127.0.0.1');
    await once(host, 'listening');
    try {
      const hostUrl = `http://127.0.0.1:${host.address().port}/`;
      const page = await site.open('/', { untouched: true });
      await page.addInitScript(`for (const area of ['localStorage', 'sessionStorage'])
        Object.defineProperty(window, area, { get() { throw new DOMException('denied', 'SecurityError'); } })`);
      await page.goto(hostUrl);
      const frame = page.frameLocator('iframe');
      await button(frame.getByRole('region', { name: 'Classic table' }), 'Play').click();
      await sees(frame, 'Chips 2,500');
      site.expectFailedRequests(new RegExp(`^request to ${hostUrl}$`));
    } finally {
      host.closeAllConnections();
      host.close();
    }
  });
}
