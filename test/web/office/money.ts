import { ok } from '../../support/api.js';
import { axeViolations, button, sees } from '../../support/browser.js';
import { openOffice, region, rowOf } from '../../support/office.js';
import { connectWallet } from '../../support/wallet.js';

export function testMoney(site, world) {
  let wallet;
  beforeAll(async () => (wallet = await connectWallet(world.operator)));
  afterAll(() => wallet.close());

  test('names each currency, brand and wallet, and offers no transfer for a wallet', async () => {
    const { operator } = world;
    await ok(operator.post('/v1/currencies', { code: 'EUR', decimals: 2 }));
    await ok(operator.post('/v1/currencies', { code: 'JPY', decimals: 0 }));
    const terms = { currency: 'EUR', brand: 'lucky' };
    await ok(operator.post('/v1/tables', { id: 'cents', minBet: 100, maxBet: 5000, ...terms }));
    await (await wallet.newPlayer(99_000, { name: 'Saver in euros', ...terms })).open({ tableId: 'cents' });
    const inYen = await ok(operator.post('/v1/players', { name: 'Saver in yen', currency: 'JPY' }));
    await ok(operator.transfer(inYen, 'deposit', 99_000));

    const page = await openOffice(site, operator.token, '/tables');
    const cell = (row, heading) => rowOf(page, row).locator(`[data-heading=${heading}]`).innerText();
    expect(await cell('cents', 'Bets')).toBe('100 to 5,000 EUR units');
    expect(await cell('cents', 'Brand')).toBe('lucky');
    expect(await cell('las-vegas', 'Bets')).toMatch(/^[\d,]+ to [\d,]+$/);

    await page.goto(`${world.url}/#/office/players?find=Saver`);
    expect(await cell('Saver in euros', 'Balance')).toBe('99,000 EUR units');
    expect(await cell('Saver in yen', 'Balance')).toBe('99,000 JPY units');

    const account = region(page, 'Account');
    const transferJobs = button(account, /^(Transfer|Cash out)/);
    await page.getByRole('link', { name: 'Saver in euros' }).click();
    for (const fact of [`Wallet\\s*${wallet.id}`, 'Currency\\s*EUR', 'Brand\\s*lucky', '99,000 EUR units'])
      await sees(account, new RegExp(fact));
    await button(account, /^Launch/).waitFor();
    expect(await transferJobs.count()).toBe(0);
    expect(await axeViolations(page)).toEqual([]);

    await page.goto(`${world.url}/#/office/player?id=${inYen.id}`);
    await sees(account, /Currency\s*JPY/);
    expect(await transferJobs.count()).toBe(2);
  });
}
