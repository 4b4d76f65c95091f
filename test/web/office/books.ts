import { text } from 'node:stream/consumers';
import { eventually, ok, outcome, sum } from '../../support/api.js';
import { button, sees } from '../../support/browser.js';
import {
  confirm,
  doConfirmedJob,
  doJob,
  expectUsable,
  fundedPlayer,
  HOSTILE,
  openOffice,
  outcomeOf,
  region,
  rowOf,
  startJob,
} from '../../support/office.js';
import { connectWallet } from '../../support/wallet.js';

const DAY_SECONDS = 86_400;

export function testBooks(site, world) {
  test('registers a currency, gives it and a brand to a new player, and filters by both', async () => {
    const { operator } = world;
    const page = await openOffice(site, operator.token, '/currencies');
    const dialog = await startJob(page, 'Register a currency', { Code: 'kwd', Decimals: '2' });
    await button(dialog, 'Continue').click();
    await sees(dialog, 'KWD usually has 3 decimals.');
    await button(dialog, 'Back').click();
    await dialog.getByLabel('Decimals').fill('9');
    await confirm(dialog);
    await sees(dialog.getByRole('alert'), /^Decimals must be/);
    await dialog.getByLabel('Decimals').fill('3');
    await dialog.getByRole('alert').waitFor({ state: 'detached' });
    await confirm(dialog);
    expect(await outcomeOf(dialog)).toContain('KWD is registered.');
    await sees(rowOf(page, 'KWD'), /KWD\s0\.001/);

    await ok(operator.post('/v1/players', { name: 'Dinar elsewhere', currency: 'KWD', brand: 'coast' }));
    const plain = await ok(operator.post('/v1/players', { name: 'Plain in the gulf', brand: 'gulf' }));
    await page.getByRole('navigation', { name: 'Office' }).getByText('Players').click();
    const added = await doConfirmedJob(page, 'Add a player', {
      Name: 'Dinar',
      Currency: 'KWD',
      Brand: 'Gulf',
    });
    expect(added).toContain('Dinar is added.');
    expect(await operator.all('/v1/players?brand=gulf&currency=KWD')).toMatchObject([
      { name: 'Dinar', sandbox: false },
    ]);

    await page.getByRole('link', { name: 'Currencies' }).click();
    await sees(rowOf(region(page, 'Brands'), 'gulf').locator('[data-heading=Players]'), '2');
    await expectUsable(page);
    await page.getByRole('link', { name: 'Players: gulf' }).click();
    await sees(page, 'Plain in the gulf');
    await page.getByLabel('Currency').selectOption('KWD');
    await button(page, 'Find').click();
    await page.reload();
    await sees(page, 'KWD, gulf');
    expect(await page.getByRole('table').getByRole('link').allInnerTexts()).toEqual(['Dinar']);
    await expectUsable(page);
    await page.getByRole('searchbox').fill(plain.id);
    await button(page, 'Find').click();
    await sees(page, 'No player matches.');
    await page.getByLabel('Brand').fill('two words');
    await button(page, 'Find').click();
    await sees(page.getByRole('alert'), /^Brand must be/);
    site.expectFailedRequests(/status of 400/);
  });

  test('registers a wallet, changes it, and starts it again once it is disabled', async () => {
    const maker = await world.operator.newKey(['wallets']);
    const wallet = await connectWallet(maker);
    try {
      await ok(world.operator.delete(`/v1/keys/${maker.id}`));
      const page = await openOffice(site, (await world.operator.newKey(['wallets'])).token);
      await sees(rowOf(page, wallet.id), 'Disabled since');
      await doConfirmedJob(rowOf(page, wallet.id), 'Change URL');
      await sees(rowOf(page, wallet.id), 'No payment confirmed lately');

      const dialog = await startJob(page, 'Register a wallet', { Wallet: 'two words', URL: wallet.url });
      await button(dialog, 'Register a wallet').click();
      await sees(dialog.getByRole('alert'), /^Wallet must be/);
      await dialog.getByLabel('Wallet').fill('second');
      await button(dialog, 'Register a wallet').click();
      expect(await outcomeOf(dialog)).toContain('whsec_');
      await page.getByRole('link', { name: 'second' }).click();
      await sees(page, 'No debt matches.');
      await doConfirmedJob(page, 'Change URL', { URL: `${wallet.url}/2` });
      expect(await doConfirmedJob(page, 'Change secret')).toContain('whsec_');
      expect((await world.operator.read('/v1/wallets/second')).url).toBe(`${wallet.url}/2`);
      site.expectFailedRequests(/status of 400/);
    } finally {
      wallet.close();
    }
  });

  test("shows a wallet's debts, resends one and settles another by hand", async () => {
    const { operator, auditor } = world;
    await ok(operator.post('/v1/currencies', { code: 'USD', decimals: 2 }));
    const { id: tableId } = await operator.table({ currency: 'USD' });
    const wallet = await connectWallet(operator);
    const path = `/v1/wallets/${wallet.id}/transactions`;
    try {
      for (const name of ['Resent', HOSTILE]) {
        const player = await wallet.newPlayer(100_000, { name, currency: 'USD' });
        const session = await player.open({ tableId });
        wallet.intercept = ({ type }) => (type === 'balance' ? undefined : [500, {}]);
        expect(await outcome(player.bet(session))).toBe('503 wallet-unavailable');
      }
      await eventually(async () =>
        (await auditor.all(`${path}?type=rollback`)).every(({ lastError }) => lastError),
      );
      const [byHand, resent] = await auditor.all(`${path}?type=rollback`);

      const reader = await openOffice(site, auditor.token, `/wallet?id=${wallet.id}`);
      await sees(region(reader, 'Debts'), 'Resent');
      expect(await reader.getByRole('main').getByRole('button').allInnerTexts()).toEqual([
        'Refresh',
        'Filter',
      ]);
      await site.putTabsAway();

      const page = await openOffice(site, operator.token, '/wallets');
      await sees(rowOf(page, wallet.id), '$20.00 in 2 payments, for');
      expect(await rowOf(page, wallet.id).innerText()).toMatch(/Failing.*500/s);
      await expectUsable(page);
      await page.getByRole('link', { name: wallet.id }).click();
      const debt = (name) => rowOf(region(page, 'Debts'), name);
      expect(await debt('Resent').innerText()).toMatch(/\$10\.00\s+Owed for .*500/s);
      await expectUsable(page);
      expect(await doJob(debt('Resent'), 'Resend')).toMatch(/still owed.*500/);

      const dialog = await startJob(debt(HOSTILE), 'Settle by hand', { Reason: 'Paid at the desk' });
      await sees(dialog, 'This moves no money.');
      await confirm(dialog);
      await outcomeOf(dialog);
      expect(await auditor.read(`${path}/${byHand.id}`)).toMatchObject({
        state: 'done',
        settledByHand: true,
      });
      expect(await auditor.all('/v1/operator-log?action=wallet-transaction-settled')).toMatchObject([
        { reason: 'Paid at the desk' },
      ]);

      // The service's own retries go on, so the wallet mends only once Resend is logged a second time.
      const resends = () => auditor.all('/v1/operator-log?action=wallet-transaction-resent');
      wallet.intercept = async (_, { answer }) => ((await resends()).length < 2 ? [500, {}] : answer());
      await doJob(debt('Resent'), 'Resend');
      await eventually(async () => (await auditor.read(`${path}/${resent.id}`)).state === 'done');
      await button(page, 'Refresh').click();
      await sees(region(page, 'Health'), /Owed\s*Nothing/);
      await page.getByLabel('Show').selectOption('all');
      await button(page, 'Filter').click();
      await sees(rowOf(page, HOSTILE), 'Settled by hand');
    } finally {
      wallet.close();
    }
  });

  test('shows revenue for each currency by day or month, and gives it as CSV', async () => {
    const { operator, auditor } = world;
    const nets = {};
    for (const [code, decimals] of [
      ['CAD', 2],
      ['KRW', 0],
    ]) {
      await ok(operator.post('/v1/currencies', { code, decimals }));
      nets[code] = {
        tableId: (await operator.table({ currency: code, name: `The ${code} table` })).id,
        revenues: [],
      };
    }
    for (let day = 0; day < 2; day++) {
      if (day > 0) await world.passTime(DAY_SECONDS);
      for (const [currency, { tableId, revenues }] of Object.entries(nets)) {
        const player = await fundedPlayer(world, { currency, brand: 'takings' });
        await player.play(await player.open({ tableId }));
        revenues.push(100_000 - (await player.balance()));
      }
    }
    const written = (units, currency) =>
      (units / (currency === 'CAD' ? 100 : 1))
        .toLocaleString('en', { style: 'currency', currency })
        .replace('-', '−');
    const page = await openOffice(site, auditor.token, '/revenue?brand=takings');
    const revenuesIn = async (name) => {
      const table = page.getByRole('table', { name });
      await table.waitFor();
      return table.locator('[data-heading=Revenue]').allInnerTexts();
    };
    for (const [code, { revenues }] of Object.entries(nets)) {
      expect(await revenuesIn(`${code} by day`)).toEqual(
        revenues.toReversed().map((units) => written(units, code)),
      );
      const chart = region(page, code).getByRole('img');
      expect(await chart.getAttribute('aria-label')).toContain(
        `Highest ${written(Math.max(...revenues), code)}`,
      );
      expect(await chart.locator('rect').count()).toBe(2);
      expect(await region(page, code).locator('dd').last().innerText()).toBe(written(sum(revenues), code));
    }
    await region(page, 'CAD').getByText('By table').click();
    await sees(page, 'The CAD table');
    await expectUsable(page);

    await page.getByRole('combobox', { name: 'By' }).selectOption('month');
    await page.getByLabel(/^Currency/).selectOption('CAD');
    await page.getByLabel('Time zone').fill('Europe/Malta');
    await button(page, 'Show').click();
    await page.reload();
    const query = 'by=month&currency=CAD&brand=takings&timeZone=Europe/Malta';
    const { data } = await auditor.read(`/v1/reports/revenue?${query}`);
    expect(await revenuesIn('CAD by month')).toEqual(
      data.toReversed().map(({ revenue }) => written(revenue, 'CAD')),
    );
    expect(await region(page, 'KRW').count()).toBe(0);
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Download CSV').click(),
    ]);
    expect(download.suggestedFilename()).toMatch(/^revenue-CAD-takings-by-month-.*\.csv$/);
    const expected = await auditor.get(`/v1/reports/revenue?${query}&format=csv`);
    expect((await text(await download.createReadStream())).trim()).toBe(expected.text.trim());

    for (const [choices, said] of [
      ['from=2020-02-02&through=2020-02-01', 'The last day comes before the first.'],
      ['from=2020-02-30', 'First day is not a date.'],
      ['timeZone=Moon', 'Time zone must be a name such as Europe/Malta.'],
      ['from=2020-02-01&through=2020-02-01', 'No live play matches.'],
    ]) {
      await page.goto(`${world.url}/#/office/revenue?${choices}`);
      await sees(page, said);
    }
  });
}
