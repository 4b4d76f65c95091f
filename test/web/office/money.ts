import { ok } from '../../support/api.js';
import { axeViolations, button, loseReplies, sees } from '../../support/browser.js';
import {
  confirm,
  dismiss,
  doJob,
  openOffice,
  outcomeOf,
  region,
  rowOf,
  startJob,
} from '../../support/office.js';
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
    await wallet.newPlayer(99_000, { name: 'Saver who never came', ...terms });
    const inYen = await ok(operator.post('/v1/players', { name: 'Saver in yen', currency: 'JPY' }));
    await ok(operator.transfer(inYen, 'deposit', 99_000));

    const page = await openOffice(site, operator.token, '/tables');
    const cell = (row, heading) => rowOf(page, row).locator(`[data-heading=${heading}]`).innerText();
    expect(await cell('cents', 'Bets')).toBe('€1.00 to €50.00');
    expect(await cell('cents', 'Brand')).toBe('lucky');
    expect(await cell('las-vegas', 'Bets')).toMatch(/^[\d,]+ to [\d,]+$/);

    await page.goto(`${world.url}/#/office/players?find=Saver`);
    expect(await cell('Saver in euros', 'Balance')).toBe('€990.00');
    expect(await cell('Saver who never came', 'Balance')).toBe('In the wallet');
    expect(await cell('Saver in yen', 'Balance')).toBe('¥99,000');

    const account = region(page, 'Account');
    const transferJobs = button(account, /^(Transfer|Cash out)/);
    await page.getByRole('link', { name: 'Saver in euros' }).click();
    for (const fact of [`Wallet\\s*${wallet.id}`, 'Currency\\s*EUR', 'Brand\\s*lucky', '€990.00'])
      await sees(account, new RegExp(fact));
    await button(account, /^Launch/).waitFor();
    expect(await transferJobs.count()).toBe(0);
    expect(await axeViolations(page)).toEqual([]);

    await page.goto(`${world.url}/#/office/player?id=${inYen.id}`);
    await sees(account, /Currency\s*JPY/);
    expect(await transferJobs.count()).toBe(2);
  });

  test('reads amounts as money, in a currency newer than the page, and resends the same amount', async () => {
    const { operator } = world;
    const page = await openOffice(site, operator.token, '/keys');
    await ok(operator.post('/v1/currencies', { code: 'GBP', decimals: 2 }));
    const { id } = await ok(operator.post('/v1/players', { name: 'Saver in pounds', currency: 'GBP' }));
    await page.goto(`${world.url}/#/office/player?id=${id}`);

    const dialog = await startJob(page, 'Transfer', { Amount: '50.000' });
    await button(dialog, 'Continue').click();
    await sees(dialog, 'Amount: Use at most 2 decimal places, as in 12.50.');
    await dialog.getByLabel('Amount (GBP)').fill('£1,012.5');
    const hearAgain = await loseReplies(page, '**/transfers');
    await confirm(dialog);
    await sees(dialog, 'did not confirm');
    await dismiss(dialog);
    await hearAgain();
    await page.reload();
    await sees(region(page, 'Not confirmed'), 'Amount: £1,012.50');
    await button(page, 'Send again').click();
    expect(await outcomeOf(dialog)).toContain('Deposited £1,012.50, which left a balance of £1,012.50.');
    expect((await operator.read(`/v1/players/${id}`)).balance).toBe(101_250);

    await doJob(page, 'Set limits', { 'Daily loss': '20', 'Rounds at once': '2' });
    await sees(rowOf(region(page, 'Limits'), 'Daily loss'), '£20.00');
    await doJob(page, 'Set limits', { 'Weekly loss': '99.99' });
    const { staff } = await operator.read(`/v1/players/${id}/limits`);
    expect(staff).toEqual({ dailyLoss: 2000, weeklyLoss: 9999, maxOpenRounds: 2 });
    site.expectFailedRequests(/ERR_FAILED/);
  });
}
