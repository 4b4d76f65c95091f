import { ok, times } from '../../support/api.js';
import { LOSING } from '../../support/hands.js';
import { axeViolations, button, deal, sees, tableNamed } from '../../support/browser.js';

export function testAccount(site, world) {
  test('a visitor sees the tables before signing up', async () => {
    const page = await site.open();
    await sees(tableNamed(page, 'Classic'), 'House edge 0.33%');
    expect(await axeViolations(page)).toEqual([]);
    await button(tableNamed(page, 'Switch'), 'Sign up to play').click();
    await page.keyboard.type('Newcomer\n');
    await button(tableNamed(page, 'Switch'), 'Play').waitFor();
  });

  test('the lobby offers a live player only live tables, and says so of one that has just been closed', async () => {
    const guest = await site.openAs((await world.signUp()).token, '/');
    await sees(tableNamed(guest, 'Las Vegas'), 'Play chips only');
    const page = await site.openAs((await world.livePlayer(1000)).token, '/');
    await tableNamed(page, 'European').waitFor();
    expect(await tableNamed(page, 'Las Vegas').count()).toBe(0);
    await ok(world.operator.patch('/v1/tables/european', { live: false }));
    await button(tableNamed(page, 'European'), 'Play').click();
    await sees(page, 'This table is for play chips only.');
    site.expectFailedRequests(/status of 403/);
  });

  test('the lobby and the account page follow the balance', async () => {
    const { operator, livePlayer } = world;
    const player = await livePlayer(5150, 'Customer');
    const page = await site.openAs(player.token, '/');
    await sees(page, 'Chips 5,150');
    await ok(operator.transfer(player, 'deposit', 20_000));
    await sees(page, 'Chips 25,150');
    await page.getByRole('link', { name: 'Customer' }).click();
    await sees(page, 'Player id');
    await sees(page, 'Chips 25,150');
    await ok(operator.transfer(player, 'deposit', 50));
    await sees(page, 'Chips 25,200');
  });

  test('the table follows play in another tab, and offers a refill when the chips are gone', async () => {
    const { page, client } = await site.sitAt('classic');
    const bets = [1, 2].map((seat) => ({ seat, amount: 50_000 }));
    await client.bet(await client.openSession(), bets, {
      stackedCards: ['5S', '6S', 'KD', '5H', '6H', 'AD'],
    });
    await sees(page, 'Your chips are gone.');
    expect(
      await page.getByRole('group', { name: 'Your move' }).getByRole('button').allTextContents(),
    ).toEqual(['Refill play chips']);
    await button(page, 'Refill play chips').click();
    await sees(page, 'Play chips 100,000');
    await deal(page, 'AS 9D KH 9C');
    await sees(page, 'You win 150.');
  });

  test('a live player without enough chips is told where they come from', async () => {
    const { operator, livePlayer } = world;
    const player = await livePlayer(150);
    const session = await ok(player.post('/v1/sessions', { tableId: 'switch' }));
    const page = await site.openAs(player.token, `/#/play/${session.id}`);
    await sees(page, 'You have 150 left, and a round here takes 200.');
    await sees(page, 'Chips come from the operator');
    await ok(operator.transfer(player, 'deposit', 50));
    await button(page, 'Deal 200').waitFor();
  });

  test('a token that is replaced during play leads to the sign-in form, and back to the table', async () => {
    const { page, player } = await site.sitAt('classic');
    const { token } = await ok(world.operator.post(`/v1/players/${player.id}/tokens`));
    await sees(page, 'Your token was replaced or has ended.');
    await page.getByLabel('Player’s token').fill(token);
    await button(page, 'Sign in').click();
    await button(page, 'Deal 100').waitFor();
    site.expectFailedRequests(/status of 401/);
  });

  test('the lobby loads by itself once the service can be reached again', async () => {
    const { token } = await world.signUp();
    const page = await site.openAs(token, '/#/account');
    await sees(page, 'Your limits');
    await page.context().setOffline(true);
    await page.getByRole('link', { name: 'Tables' }).click();
    await sees(page, 'The service cannot be reached.');
    await page.context().setOffline(false);
    await button(tableNamed(page, 'Classic'), 'Play').waitFor();
    expect(await page.getByRole('alert').count()).toBe(0);
    site.expectFailedRequests(/ERR_INTERNET_DISCONNECTED/);
  });

  test('signing out shows the token and asks first', async () => {
    const { token } = await world.signUp();
    const page = await site.openAs(token, '/#/account');
    await button(page, 'Sign out').click();
    await page.getByText(token).last().waitFor();
    await button(page, 'Stay signed in').click();
    await page.reload();
    await button(page, 'Sign out').click();
    await button(page, 'I have kept it: sign out').click();
    await sees(page, 'Take a seat');
    expect(await page.evaluate(() => localStorage.getItem('blackjack.token'))).toBeNull();
  });

  test('a player sets limits, of which a loosening waits', async () => {
    const player = await world.signUp();
    const page = await site.openAs(player.token, '/#/account');
    const save = async (label, typed) => {
      await page.getByLabel(label).fill(typed);
      await button(page, 'Save limits').click();
    };
    await save('Most to lose in a day', '50.25');
    await sees(page, '“Most to lose in a day”: Type a whole number');
    await save('Most to bet on a round', '0');
    await save('Most to lose in a day', '');
    await sees(page, '“Most to bet on a round” takes 1 to');
    await page.getByLabel('Most to bet on a round').fill('');
    await page.getByRole('alert').waitFor({ state: 'detached' });
    await save('Most to lose in a day', '5,000');
    await sees(page, 'Your limits are saved.');
    await save('Most to lose in a day', '9000');
    await sees(page, '5,000 holds until');

    await page.reload();
    await save('Most to bet on a round', '200');
    await sees(page, 'Your limits are saved.');
    expect(await player.read('/v1/players/me/limits')).toMatchObject({
      effective: { dailyLoss: 5000, maxStake: 200 },
      pending: { dailyLoss: { value: 9000 } },
    });
    expect(await axeViolations(page)).toEqual([]);
  });

  test('a player excludes itself, after a warning', async () => {
    const player = await world.signUp();
    const page = await site.openAs(player.token, '/#/account');
    await page.getByLabel('Stop me from playing').selectOption('for a week');
    await button(page, 'Exclude me').click();
    await sees(page, 'Nobody can undo or shorten this.');
    expect((await player.read('/v1/players/me')).restrictions).toEqual([]);
    await button(page, 'Yes, exclude me for a week').click();
    await sees(page, 'Your account is closed to play until');
    const [{ type, createdAt, until }] = (await player.read('/v1/players/me')).restrictions;
    expect([type, Math.round((Date.parse(until) - Date.parse(createdAt)) / 3_600_000)]).toEqual([
      'self-exclusion',
      7 * 24,
    ]);
  });

  test('the account shows what a limit leaves, and says "saved" only until the next edit', async () => {
    const player = await world.signUp();
    await player.deal(await player.open(), LOSING, 'stand');
    const page = await site.openAs(player.token, '/#/account');
    await page.getByLabel('Most to lose in a week').fill('2500');
    await button(page, 'Save limits').click();
    await sees(page, 'Your limits are saved.');
    await sees(page, '1,500 left until');
    await page.getByLabel('Most to lose in a week').fill('2000');
    await page.getByText('Your limits are saved.').waitFor({ state: 'detached' });
  });

  test('a player who is excluded for good is never told that it is for 24 hours', async () => {
    const player = await world.signUp();
    await ok(player.restrict(player, 'self-exclusion'));
    const page = await site.openAs(player.token, '/#/account');
    await button(page, 'Exclude me').click();
    await sees(page, 'Your exclusion already holds for good, and this will not shorten it.');
    await button(page, 'Yes, exclude me for 24 hours').click();
    await sees(page, 'You are excluded already, for good.');
  });

  test('a staff key goes by its name', async () => {
    const key = await world.operator.newKey(['transfers'], { name: 'Night till' });
    const page = await site.openAsStaff(key.token, '/');
    await page.getByRole('link', { name: 'Night till' }).click();
    await page.getByRole('heading', { name: 'Night till' }).waitFor();
    expect(await page.locator('body').innerText()).not.toMatch(/Auditor|read every round/);
  });

  test('the lobby lists one’s own shared game behind 50 newer ones, by its table’s name', async () => {
    const { operator } = world;
    const table = await operator.table({ name: 'Back room', brand: 'crowd' });
    const member = async () => {
      const { id } = await ok(operator.post('/v1/players', { name: 'Member', brand: 'crowd' }));
      return operator.newToken({ id, url: world.url });
    };
    const player = await member();
    await player.open({ tableId: table.id, shared: true });
    await times(6, async () => {
      const other = await member();
      for (let count = 0; count < 9; count++) await other.open({ tableId: 'classic', shared: true });
    });
    await ok(operator.patch(`/v1/tables/${table.id}`, { live: false }));
    const page = await site.openAs(player.token, '/');
    await page.getByRole('link', { name: /^Return to Back room/ }).waitFor();
  });

  test('a visitor sees a table’s limits in its currency, and play chips see them plain', async () => {
    await world.operator.post('/v1/currencies', { code: 'EUR', decimals: 2 });
    await world.operator.table({ name: 'Continental', currency: 'EUR', minBet: 500, maxBet: 20_000 });
    await sees(tableNamed(await site.open(), 'Continental'), 'Bets €5.00 to €200.00');
    const guest = await site.openAs((await world.signUp()).token, '/');
    await sees(tableNamed(guest, 'Continental'), 'Bets 500 to 20,000');
  });

  test('the language is the browser’s until one is chosen, and the office is in English', async () => {
    const page = await site.openAs((await world.signUp()).token, '/', { locale: 'de-CH' });
    const shown = () => page.evaluate('[document.documentElement.lang, document.title]');
    await sees(page, /Spielchips 100['’]000/);
    await sees(page, /Hausvorteil \d/);
    const chooser = page.getByLabel('Sprache');
    expect(await chooser.locator('option').allTextContents()).toEqual(['English', 'Deutsch', 'Español']);
    await chooser.focus();
    await page.keyboard.press('ArrowDown');
    await sees(page, 'Elige una mesa');
    expect(await page.evaluate('document.activeElement.ariaLabel')).toBe('Idioma');
    await page.reload();
    await sees(page, 'Elige una mesa');
    expect(await shown()).toEqual(['es', 'Mesas · Blackjack']);
    await page.evaluate("location.hash = '#/office'");
    await sees(page, 'Back office');
    expect(await shown()).toEqual(['en', 'Office · Blackjack']);
    await page.goBack();
    await sees(page, 'Elige una mesa');
  });

  test('a refusal is in the player’s language, and a part of the page that does not come is said plainly', async () => {
    const player = await world.livePlayer(1000);
    const table = await world.operator.table({ name: 'Kurz' });
    const page = await site.openAs(player.token, '/', { locale: 'de' });
    const play = button(page.getByRole('region', { name: 'Tisch Kurz' }), 'Spielen');
    await play.waitFor();
    await ok(world.operator.delete(`/v1/tables/${table.id}`));
    await play.click();
    await sees(page, 'Dieser Tisch ist endgültig geschlossen.');

    await page.route('**/assets/office-page*', (route) => route.abort());
    await page.evaluate("location.hash = '#/office'");
    await sees(page, 'Part of this page could not be loaded.');
    await page.unrouteAll();
    await button(page, 'Try again').click();
    await sees(page, 'Back office');
    site.expectFailedRequests(/status of 409|ERR_FAILED/);
  });
}
