import { ok, times } from '../../support/api.js';
import { button, loseReplies, sees } from '../../support/browser.js';
import { HOSTILE, region } from '../../support/office.js';
import { enter, prizesByRule, tournamentsOf } from '../../support/tournaments.js';
import { connectWallet } from '../../support/wallet.js';
import { euroPlayer, expectUsable, factOf, PHONE } from './pages.js';

const link = (scope, name) => scope.getByRole('link', { name });
const ownRow = (page) => page.locator('tr[aria-current]');
const cellsOf = (row) => row.getByRole('cell').allTextContents();

export function testTournaments(site, world) {
  const { create, end, inSeconds } = tournamentsOf(world);
  const visit = (player, { id }, options) => site.openAs(player.token, `/#/tournaments/${id}`, options);

  test('says so when there is none', async () => {
    const page = await site.openAs((await world.signUp()).token, '/');
    await link(page, 'Tournaments').click();
    await sees(page, 'No tournament is open to you just now.');
  });

  test('is found in the lobby, entered, played, come back to and won, in euros', async () => {
    const terms = { name: 'Friday night', tableId: 'euros', rounds: 2, entryFee: 1250, addedPrize: 10_000 };
    const tournament = await create(terms);
    const [player, rival] = [await euroPlayer(world, 5000), await euroPlayer(world, 5000, HOSTILE)];
    await enter(rival, tournament);
    const page = await site.openAs(player.token, '/');
    await link(page, /^Friday night Entry €12.50 · Prize pool €112.50/).waitFor();
    await expectUsable(page);
    await link(page, /^Friday night/).click();
    const names = ['Entry fee', 'Rounds', 'Starting chips', 'Table'];
    expect(await Promise.all(names.map((name) => factOf(page, name)))).toEqual([
      '€12.50',
      '2',
      '10,000',
      'Euro table',
    ]);
    await sees(page, 'each round that you have not played costs 100');

    await button(page, 'Enter for €12.50').press('Enter');
    await sees(page, 'The fee of €12.50 is taken from your balance now');
    expect(await player.balance()).toBe(5000);
    await button(page, 'Pay €12.50 and enter').dblclick();
    await sees(ownRow(page), 'Erika (you)');
    await sees(region(page, 'Standings'), HOSTILE);
    expect(await player.balance()).toBe(3750);
    // Two entrants share 125.00 at 50 to 30.
    await sees(region(page, 'Prizes'), '€78.13');
    await expectUsable(page);

    await link(page, 'Play your rounds').click();
    await link(page, 'Standings: place 1').waitFor();
    const dealt = page.waitForResponse(/\/bets$/);
    await button(page, 'Deal 100').click();
    const session = await player.finish(await (await dealt).json());
    await link(page, `Standings: place ${session.balance < 10_000 ? 2 : 1}`).click();
    await sees(page, `${session.balance.toLocaleString('en')} in tournament chips and 1 round left`);
    await link(page, 'Return to the table').click();
    await sees(page, '1 round left');
    await page.goBack();

    await end(tournament);
    const [own, other] = [session.balance - 100, 9800];
    const prizes = prizesByRule(12_500, [50, 30, 20], [Math.max(own, other), Math.min(own, other)]);
    const prize = `€${(prizes[own > other ? 0 : 1] / 100).toFixed(2)}`;
    await sees(page, `You finished in place 1 of 2, with ${own.toLocaleString('en')} in tournament chips.`);
    await sees(page, `You won ${prize}.`);
    await sees(page, 'Your unplayed round cost 100');
    await sees(ownRow(page), prize);
    await expectUsable(page);
    await link(page, 'All tournaments').click();
    await sees(region(page, 'Past tournaments'), 'Friday night');
  });

  test('takes no fee for a double tap on Enter', async () => {
    const player = await world.livePlayer(1000);
    const page = await visit(player, await create(), { ...PHONE, untouched: true });
    const offer = button(page, 'Enter for 500');
    await offer.waitFor();
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    const sent = [];
    page.on('request', (request) => request.method() === 'POST' && sent.push(request.url()));
    await offer.click();
    await button(page, 'Pay 500 and enter').click({ force: true });
    await page.clock.resume();
    await button(page, 'Not now').click();
    await offer.waitFor();
    expect(sent).toEqual([]);
  });

  test('takes one fee when replies are lost, and when another tab has entered', async () => {
    const player = await world.livePlayer(2000);
    const page = await visit(player, await create());
    await loseReplies(page, '**/entries');
    await button(page, 'Enter for 500').click();
    await button(page, 'Pay 500 and enter').click();
    await link(page, 'Play your rounds').waitFor();
    expect(await player.balance()).toBe(1500);
    await site.putTabsAway();

    const second = await create();
    const tab = await visit(player, second);
    await tab.route('**/entries', (route) => route.abort());
    await button(tab, 'Enter for 500').click();
    await button(tab, 'Pay 500 and enter').click();
    await sees(tab.getByRole('alert'), 'your entry is not confirmed');
    await tab.route('**/entries', (route) => enter(player, second).then(() => route.continue()));
    const refused = tab.waitForResponse('**/entries');
    await button(tab, 'Pay 500 and enter').click();
    expect((await refused).status()).toBe(409);
    await link(tab, 'Play your rounds').waitFor();
    expect(await tab.getByRole('alert').count()).toBe(0);
    expect(await player.balance()).toBe(1000);
    site.expectFailedRequests(/ERR_FAILED|status of 409/);
  });

  test("shows a wallet's refusal, and enters once the wallet agrees", async () => {
    const wallet = await connectWallet(world.operator);
    try {
      const player = await wallet.newPlayer(800);
      const page = await visit(player, await create());
      wallet.intercept = ({ type }) =>
        type === 'debit' ? [403, { message: 'Verify your address.' }] : undefined;
      await button(page, 'Enter for 500').click();
      await button(page, 'Pay 500 and enter').click();
      await sees(page.getByRole('alert'), 'Verify your address.');
      expect(wallet.balances.get(player.id)).toBe(800);
      wallet.intercept = undefined;
      await button(page, 'Pay 500 and enter').click();
      await link(page, 'Play your rounds').waitFor();
      expect(wallet.balances.get(player.id)).toBe(300);
      site.expectFailedRequests(/status of 403/);
    } finally {
      await wallet.close();
    }
  });

  test("keeps one's own row in view on every page of live standings, on a phone in German", async () => {
    const tournament = await create({
      name: 'Großes Herbstturnier',
      sandbox: true,
      entryFee: 0,
      addedPrize: 90_000,
    });
    await times(44, async (index) => enter(await world.signUp(`Teilnehmerin Nummer ${index}`), tournament));
    const player = await world.signUp('Ich');
    const { id } = await enter(player, tournament);
    const setChips = (chips) =>
      world.tamper(`UPDATE tournament_entries SET chips = ${chips} WHERE session_id = '${id}'`);
    await setChips(9000);
    const page = await visit(player, tournament, { ...PHONE, locale: 'de-DE' });
    const rows = region(page, 'Rangliste').locator('tbody tr');
    await sees(page, 'Sie liegen auf Rang 45 von 45.');
    expect(await rows.count()).toBe(21);
    expect(await cellsOf(rows.last())).toEqual(['45', 'Ich (Sie)', '9.000', '3']);
    await expectUsable(page);

    await button(page, 'Weiter').click();
    await button(page, 'Weiter').click();
    await rows.nth(5).waitFor({ state: 'detached' });
    await ownRow(page).waitFor();
    expect(await rows.count()).toBe(5);
    await setChips(12_000);
    await sees(page, 'Sie liegen auf Rang 1 von 45.');
    expect(await cellsOf(rows.first())).toEqual(['1', 'Ich (Sie)', '12.000', '3']);
    await link(page, 'Runden spielen').click();
    await link(page, 'Rangliste: Rang 1').waitFor();
    await expectUsable(page);
  });

  test('explains one that is scheduled, full or cancelled, to an entrant and to a latecomer', async () => {
    const tournament = await create({ name: 'Tomorrow', startsAt: await inSeconds(600), maxEntrants: 1 });
    const player = await world.livePlayer(500);
    const page = await site.openAs(player.token, '/#/tournaments', PHONE);
    const late = await visit(await world.livePlayer(), tournament);
    await link(region(page, 'Starting later'), /^Tomorrow/).waitFor();
    await expectUsable(page);
    await link(page, /^Tomorrow/).click();
    await sees(page, 'This tournament has not started.');
    await button(page, 'Enter for 500').click();
    await button(page, 'Pay 500 and enter').click();
    await sees(page, 'Come back here to play when it starts.');
    await sees(late, 'This tournament is full: its only place is taken.');
    expect(await button(late, /^Enter/).count()).toBe(0);

    await ok(world.operator.delete(`/v1/tournaments/${tournament.id}`));
    await sees(page, 'This tournament was cancelled before its first bet.');
    await sees(page, 'Your fee of 500 is refunded.');
    await sees(late, 'only its entrants can see it');
    site.expectFailedRequests(/status of 404/);
  });
}
