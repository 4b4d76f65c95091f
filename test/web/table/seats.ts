import { eventually, ok } from '../../support/api.js';
import { axeViolations, button, sees } from '../../support/browser.js';
import { dealt, openTable, PLAIN_RULES } from './rounds.js';

export function testSeats(site, world) {
  const createTable = (betSeconds, turnSeconds) =>
    world.operator.table({ rules: PLAIN_RULES, betSeconds, turnSeconds });
  async function sharedBy(table, ...names) {
    const players = [];
    for (const name of names) players.push(await world.signUp(name));
    const session = await players[0].open({ tableId: table.id, shared: true });
    for (const guest of players.slice(1)) await ok(guest.sit(session));
    return [session, ...players];
  }
  const settled = (player, session) =>
    eventually(async () => {
      const { round } = await player.session(session);
      return round.phase === 'settled' && round;
    });

  test("whoever takes a seat is not shown the last holder's hand or time-out", async () => {
    const [session, host, dawdler] = await sharedBy(await createTable(1, 1), 'Host', 'Dawdler');
    let round;
    do {
      await ok(dawdler.bet(session));
      await ok(host.bet(session));
      round = await settled(host, session);
    } while (!round.events.some(({ seat, automatic }) => seat === 2 && automatic));
    await ok(dawdler.leave(session, 2));

    const page = await openTable(site, await world.signUp('Newcomer'), session);
    await page.getByRole('group', { name: 'Seat 2, hand' }).waitFor();
    await button(page, 'Sit at seat 2').click();
    await button(page, 'Bet 100').waitFor();
    expect(await page.getByRole('group', { name: 'Seat 2, hand' }).count()).toBe(0);
    expect(await page.getByRole('group', { name: 'Seat 1, hand' }).count()).toBe(1);
    expect(await page.locator('.controls').textContent()).not.toMatch(/for (you|Newcomer)|You (win|lose)/);
    expect(await page.getByRole('log').textContent()).not.toContain('Seat 2');
  });

  test('a chip that was not sent is marked, and the missed round is explained', async () => {
    const [session, idler, other] = await sharedBy(await createTable(1, 600), 'Idler', 'Other');
    const page = await openTable(site, idler, session);
    await button(page, 'Seat 1: bet 100, not placed yet').waitFor();
    await sees(page.locator('.felt'), 'Not placed');
    await sees(page, 'Chips count once you press Bet.');
    expect(await axeViolations(page)).toEqual([]);
    await ok(other.bet(session));
    await sees(page, 'You missed this round: your bet was not placed in time, so nothing was staked.');

    await other.finish(await dealt(other, session, 1));
    await button(page, 'Bet 100').click();
    await page.getByText('You missed this round').waitFor({ state: 'detached' });
  });

  test('a double tap on Sit bets once, and a second seat can be given up alone', async () => {
    const [session, player] = await sharedBy(await createTable(600, 600), 'Player');
    const page = await openTable(site, player, session, { untouched: true });
    await button(page, 'Bet 100').waitFor();
    expect(await button(page, 'Leave seat 1').count()).toBe(0);
    // The second tap comes from the page itself, so that a slow machine cannot delay it.
    await page.evaluate(() => {
      globalThis.secondTap = new Promise((resolve) =>
        new MutationObserver((_, observer) => {
          const circle = document.querySelector('[aria-label^="Seat 5: bet 100"]');
          if (!circle) return;
          observer.disconnect();
          setTimeout(() => resolve(circle.click()), 150);
        }).observe(document.body, { subtree: true, childList: true, attributes: true }),
      );
    });
    await button(page, 'Sit at seat 5').click();
    await page.evaluate('secondTap');
    await button(page, 'Bet 200').click({ trial: true });

    await button(page, 'Leave seat 1').click();
    await button(page, 'Sit at seat 1').waitFor();
    await button(page, 'Bet 100').click({ trial: true });
    expect((await player.session(session)).seats.map(({ seat }) => seat)).toEqual([5]);
    expect(await page.getByText('You lost seat').count()).toBe(0);
  });

  test('a result is shown though the next round opened before news of it came', async () => {
    const [session, player, other] = await sharedBy(await createTable(600, 600), 'Player', 'Other');
    await ok(player.bet(session));
    const page = await openTable(site, player, session, { untouched: true });
    await sees(page, 'Waiting for bets.');
    await page.route('**/events', () => {});
    await page.reload();
    await sees(page, 'Waiting for bets.');

    await ok(other.bet(session));
    for (const each of [player, other]) await each.finish(await each.session(session));
    await ok(other.bet(session));
    // Another tab takes the stream, so this one reads the session.
    await page.evaluate(() => new BroadcastChannel('blackjack.stream').postMessage(null));
    await sees(page, /You (win|lose|break even)/);
  });
}
