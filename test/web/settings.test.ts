import { dataOf } from '../../src/client/index.js';
import { button, describeInBrowser, sees, useBrowser } from '../support/browser.js';
import { useService } from '../support/service.js';

describe('with WEB_UI=false', () => {
  const world = useService({ WEB_UI: 'false' });

  test('the service serves the API and no page', async () => {
    const paths = ['/', '/index.html', '/favicon.svg', '/v1/tables'];
    const replies = await Promise.all(paths.map((path) => fetch(world.url + path)));
    expect(replies.map(({ status }) => status)).toEqual([404, 404, 404, 200]);
  });
});

describeInBrowser('with sign-up closed', () => {
  const world = useService({ OPEN_SIGNUP: 'false' });
  const site = useBrowser(world);

  test('the page allows no inline code and no other host', async () => {
    const policy = (await fetch(world.url)).headers.get('content-security-policy');
    expect(policy).toContain("default-src 'none'; script-src 'self'; connect-src 'self'");
    expect(policy).toContain("frame-ancestors 'none'");
    expect(policy).not.toContain('unsafe');
  });

  test('a live player pastes its token, and plays with its own chips', async () => {
    const { api } = site.client(world.operator.token);
    const { id, token } = await dataOf(api.POST('/v1/players', { body: { name: 'Customer' } }));
    const deposit = { params: { path: { id } }, body: { type: 'deposit', amount: 2500 } };
    await dataOf(api.POST('/v1/players/{id}/transfers', deposit));

    const page = await site.open();
    const enter = async (label, text) => {
      await page.getByLabel(label).fill(text);
      await page.getByLabel(label).press('Enter');
    };
    await enter('Your name', 'Customer');
    await sees(page, 'Sign-up is closed here.');
    await enter('Player’s token', 'mistyped');
    await sees(page, 'does not accept this token');
    await enter('Auditor’s key', token);
    await sees(page, 'That is a player’s token');
    site.expectFailedRequests(/status of 40[13]/);

    await enter('Player’s token', ` ${token} `);
    await button(page.getByRole('region', { name: 'Classic table' }), 'Play').click();
    await button(page, 'Deal 100').waitFor();
    expect(await page.locator('.balance').textContent()).toBe('Chips 2,500');
    expect(await page.getByLabel('Practice cards').count()).toBe(0);

    await page.getByRole('link', { name: 'Customer' }).click();
    await button(page, 'Sign out').click();
    await button(page, 'I have kept it: sign out').click();
    await page.reload();
    await sees(page, 'Take a seat');
  });
});
