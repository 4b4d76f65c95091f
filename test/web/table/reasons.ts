import { ok } from '../../support/api.js';
import { button, deal, sees } from '../../support/browser.js';

const gone = (page, text) => page.getByText(text).waitFor({ state: 'detached' });

export function testReasons(site, world) {
  async function withLossLimit(dailyLoss, cards) {
    const table = await site.sitAt('classic');
    await world.operator.limit(table.player, { dailyLoss });
    await deal(table.page, cards);
    return table;
  }

  test('insurance that a limit cuts names its stake', async () => {
    const { page } = await withLossLimit(110, 'TS AD 9H 6C');
    await sees(page, 'Full insurance takes 50, and your loss limit leaves 10. Insure for 10?');
    expect(await page.getByRole('status').textContent()).not.toContain('half');
    await button(page, 'Insurance').click();
    await sees(page, 'Play chips 99,890');
  });

  test('a lone "No insurance" and a grey Double each have their reason', async () => {
    const { page } = await withLossLimit(100, '8S AD 8H 6C 2D');
    await sees(page, 'Full insurance takes 50, and your loss limit leaves 0.');
    await button(page, 'No insurance').click();
    await sees(page, 'Double or Split takes 100, and your loss limit leaves 0.');
    expect(await button(page, 'Double').isDisabled()).toBe(true);
    await button(page, 'Hit').click();
    await gone(page, 'your loss limit');
  });

  test('so has a Double that the balance cannot pay for', async () => {
    const { page } = await site.sitAt('classic');
    await page.getByLabel('Bet amount').fill('50000');
    await button(page, 'Seat 5: bet 0').click();
    await deal(page, '5S TS 9D 6H TH 8C');
    await sees(page, 'Double takes 50,000, and you have 49,900 left.');
  });

  test('Switch says that a blackjack would be lost', async () => {
    const { page } = await site.sitAt('switch');
    await deal(page, 'AS KH 9D KC QD 8C');
    await sees(
      page,
      'Your turn: blackjack and 20 against 9. Switch to 21 and 20? You would lose your blackjack. A 21 made by switching is not a blackjack.',
    );
  });

  test('an excluded player finishes its round, and is not asked to bet', async () => {
    const { page, player } = await site.sitAt('classic');
    await deal(page, 'TS 9D QH 9C');
    await sees(page, 'Your turn');
    await ok(world.operator.restrict(player, 'self-exclusion'));
    await button(page, 'Stand').click();
    await sees(page, 'You win 100. Your account is closed to play.');
    await page.reload();
    await sees(page, 'Your account is closed to play.');
    expect(await button(page, /^(Deal|Seat)/).count()).toBe(0);
  });

  test('a suspension that is lifted gives the bet back', async () => {
    const { page, player } = await site.sitAt('classic');
    const { id } = await ok(world.operator.restrict(player, 'suspension', '2999-01-01T12:00:00Z'));
    await sees(page, /Your account is closed to play until .*2999/);
    await ok(world.operator.delete(`/v1/players/${player.id}/restrictions/${id}`));
    await button(page, 'Deal 100').waitFor();
  });

  test('a refused bet is forgotten once it is changed, or can be paid for', async () => {
    const player = await world.livePlayer(300);
    const page = await site.openAs(player.token, `/#/play/${(await player.open()).id}`);
    await button(page, 'Seat 4: bet 100').click({ clickCount: 3 });
    await button(page, 'Deal 400').click();
    await sees(page, 'That takes 400');
    await button(page, 'Undo').click();
    await gone(page, 'That takes 400');

    await button(page, 'Seat 4: bet 300').click();
    expect(await page.getByRole('alert').count()).toBe(0);
    await button(page, 'Deal 400').click();
    await sees(page, 'That takes 400');
    await ok(world.operator.transfer(player, 'deposit', 100));
    await gone(page, 'That takes 400');
    site.expectFailedRequests(/status of 422/);
  });

  test('"You have chips on the table" ends with the round, and a mistyped card with its mending', async () => {
    const { page, client, session } = await site.sitAt('classic');
    await deal(page, 'TS 1X');
    await sees(page, 'is not a card');
    await page.getByLabel('Practice cards').fill('TS 9D QH 9C');
    await gone(page, 'is not a card');
    await button(page, 'Deal 100').click();
    await sees(page, 'Your turn');
    await button(page, 'Leave').click();
    await sees(page, 'You have chips on the table.');
    await client.act(await client.getSession(session.id), 'stand');
    await gone(page, 'You have chips on the table.');
  });
}
