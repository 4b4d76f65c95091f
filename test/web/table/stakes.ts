import { ok } from '../../support/api.js';
import { axeViolations, button, sees } from '../../support/browser.js';
import { dealt, openTable, PLAIN_RULES, withEuros } from './rounds.js';

async function rackOf(page) {
  const chips = page.getByRole('group', { name: 'Chips' }).getByRole('button');
  await chips.first().waitFor();
  const labels = await chips.evaluateAll((all) => all.map((chip) => chip.getAttribute('aria-label')));
  return labels.map((label) => label.replace(/^Chip of (.*\()?|\)$/g, '').replace(/\s/g, ' '));
}

export function testStakes(site, world) {
  beforeAll(() => ok(world.operator.post('/v1/currencies', { code: 'BTC', decimals: 8 })));

  test.each([
    ['EUR', 100, 50_000, 10, ['€1.00', '€5.00', '€10.00', '€50.00', '€100.00', '€500.00']],
    ['EUR', 10, 20, 2, ['€0.02', '€0.10']],
    ['EUR', 250, 10_000, 50, ['€2.50', '€5.00', '€10.00', '€50.00', '€100.00']],
    ['EUR', 30, 900, 30, ['€0.30', '€1.50', '€3.00']],
    ['EUR', 10, 10 ** 9, 10, ['€0.10', '€5.00', '€100.00', '€10,000.00', '€500,000.00', '€10,000,000.00']],
    ['BTC', 1000, 50_000, 100, ['BTC 0.00001000', 'BTC 0.00005000', 'BTC 0.00010000', 'BTC 0.00050000']],
  ])(
    'a table of %s from %d to %d in steps of %d has chips to suit',
    async (currency, minBet, maxBet, betStep, rack) => {
      const table = await world.operator.table({
        currency,
        minBet,
        maxBet,
        betStep,
        sideBets: [],
        rules: PLAIN_RULES,
      });
      const player = await ok(world.operator.post('/v1/players', { name: 'Kim', currency }));
      await ok(world.operator.transfer(player, 'deposit', maxBet));
      const session = await site.client(player.token).openSession({ tableId: table.id });
      expect(await rackOf(await openTable(site, player, session))).toEqual(rack);
    },
  );

  test.each([
    ['EUR', 'en', { 112.5: '112.50', 2.5: '2.50', 1234: '1234', 1250: '1.25K', 9999.9: '9999.90' }],
    ['EUR', 'de', { '112,50': '112,50', 20: '20' }],
    ['BTC', 'en', { 0.00001234: '0.00001234' }],
  ])("a chip's face never rounds a bet of %s in %s", async (currency, locale, faces) => {
    const table = await world.operator.table({
      currency,
      maxBet: 10 ** 6,
      betStep: 2,
      sideBets: [],
      rules: PLAIN_RULES,
    });
    const player = await ok(world.operator.post('/v1/players', { name: 'Kim', currency }));
    await ok(world.operator.transfer(player, 'deposit', 10 ** 6));
    const session = await site.client(player.token).openSession({ tableId: table.id });
    const page = await openTable(site, player, session, { locale });
    for (const [typed, face] of Object.entries(faces)) {
      await page.getByLabel(/Bet amount|Einsatzbetrag/).fill(typed);
      await page.locator('.spots .chip').getByText(face, { exact: true }).waitFor();
    }
  });

  test('play chips stay plain at a table for euros', async () => {
    const { page } = await site.sitAt('euro');
    await button(page, 'Deal 100').waitFor();
    expect(await page.locator('main').textContent()).not.toContain('€');
  });

  test('a typed bet that the table cannot take is explained, and never sent', async () => {
    const { player, session } = await withEuros(world);
    const page = await openTable(site, player, session, { locale: 'de-DE' });
    const field = page.getByLabel('Einsatzbetrag');
    for (const [typed, why] of [
      ['zwölf', '12,50'],
      ['0,50', 'Der Mindesteinsatz an diesem Tisch beträgt 1,00 €.'],
      ['1.000', 'Der Höchsteinsatz an diesem Tisch beträgt 500,00 €.'],
      ['12,55', 'Hier wird in Schritten von 0,10 € gesetzt. Möglich sind 12,50 € oder 12,60 €.'],
    ]) {
      await field.fill(typed);
      expect(await page.getByRole('alert').count()).toBe(0);
      await button(page, 'Geben').click();
      await sees(page.getByRole('alert'), why);
    }
    expect(await axeViolations(page)).toEqual([]);
    expect((await player.session(session)).round).toBeNull();

    await field.fill(' 7,5 € ');
    await button(page, /^Geben 7,50\s€$/).click();
    expect((await dealt(player, session, 1)).round.seats[0].bet).toBe(750);
  });

  test('keys type in the field, and are shortcuts again after Enter', async () => {
    const { page, client, session } = await site.sitAt('classic');
    const { keyboard } = page;
    await button(page, 'Deal 100').click({ trial: true });
    await page.getByLabel('Bet amount').click();
    await keyboard.type('bcu');
    expect(await page.getByLabel('Bet amount').inputValue()).toBe('bcu');
    await page.getByLabel('Bet amount').clear();
    await keyboard.type('1230\n');
    expect(await button(page, 'Chip of 100').getAttribute('aria-pressed')).toBe('true');
    await button(page, 'Deal 1,230').waitFor();
    expect((await client.getSession(session.id)).round).toBeNull();
    await keyboard.press('u');
    await button(page, 'Deal 100').waitFor();

    await button(page, 'Seat 6: bet 0').click();
    await page.getByLabel('Bet amount on seat 6').fill('250');
    await button(page, 'Deal 350').waitFor();
  });
}
