import { hash } from 'node:crypto';
import { jest } from '@jest/globals';
import { SECURE_CHANCE } from '../../../src/api/sessions/chance.js';
import { betsAt, byTrueCount, cardsOf, valueOf } from '../../support/advantage.js';
import { sum } from '../../support/api.js';
import { button, sees } from '../../support/browser.js';
import { expectUsable, HOSTILE, openOffice, region } from '../../support/office.js';
import { cellsOf, euros, playerInEuros } from './euros.js';

const hiLo = (card) => [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1][valueOf(card) - 1];

export function testFlagged(site, world) {
  afterEach(() => jest.restoreAllMocks());

  async function playAs(name, table, rounds, betAt) {
    const player = await playerInEuros(world, name);
    const session = await player.open({ tableId: table.id });
    for (let [played, shown] = [0, []]; played < rounds; played++) {
      const amount = betAt(Math.floor((sum(shown.map(hiLo)) * 52) / (52 - shown.length)));
      const { round } = await player.play(session, { bets: [{ amount }] });
      shown = round.shoe.serverSeed ? [] : [...shown, ...cardsOf(round)];
    }
    return player;
  }

  test('lists a counter first, and draws its bets against the count', async () => {
    let shoes = 0;
    jest.spyOn(SECURE_CHANCE, 'serverSeed').mockImplementation(() => hash('sha256', `shoe ${shoes++}`));
    const rules = { decks: 1, penetrationPercent: 60, maxHands: 2, surrender: 'none' };
    const table = await world.operator.table({ name: 'One deck', currency: 'EUR', rules });
    const steady = await playAs(HOSTILE, table, 5, () => 250);
    const counter = await playAs('Counter', table, 250, (count) => 500 * Math.min(Math.max(count, 1), 8));
    const bets = await betsAt(world.auditor, table);
    const rowsOf = ({ id }) =>
      byTrueCount(bets.filter(({ playerId }) => playerId === id)).map(({ trueCount, rounds, meanBet }) => [
        `${trueCount > 0 ? '+' : trueCount < 0 ? '−' : ''}${Math.abs(trueCount)}${{ '-10': ' or less', 10: ' or more' }[trueCount] ?? ''}`,
        `${rounds}`,
        euros(meanBet),
      ]);

    const page = await openOffice(site, world.auditor.token, '/flagged');
    for (const text of ['1 of 2 players flagged.', 'A flag restricts nobody.']) await sees(page, text);
    const listed = await cellsOf(page.getByRole('table', { name: 'Players' }));
    expect(listed.map((cells) => cells.slice(0, 4))).toEqual([
      ['Counter', 'Flagged', 'EUR', '250'],
      [HOSTILE, 'None', 'EUR', '5'],
    ]);
    const figures = page.getByRole('table', { name: 'Bets by true count' });
    expect(await cellsOf(figures)).toEqual(rowsOf(counter));
    const chart = page.getByRole('img', { name: /^Mean bet at each true count/ });
    const heights = await chart
      .locator('rect')
      .evaluateAll((bars) => bars.map((bar) => bar.getBBox().height));
    expect([heights.length, heights.at(-1) / heights[0]]).toEqual([
      rowsOf(counter).length,
      expect.closeTo(8),
    ]);
    await expectUsable(page);

    await page.getByLabel(/^Table/).selectOption({ label: 'One deck' });
    await button(page, 'Show').click();
    await page.waitForURL(/tableId/);
    await button(page, `Show bets: ${HOSTILE}`).press('Enter');
    await page.locator(':focus').getByText('Not flagged').waitFor();
    await page.reload();
    await sees(region(page, `Bets of ${HOSTILE}`), 'Not flagged');
    expect(await cellsOf(figures)).toEqual(rowsOf(steady));
    await page.getByRole('link', { name: 'The player’s rounds' }).click();
    expect(page.url()).toMatch(new RegExp(`#/history\\?playerId=${steady.id}.*tableId=${table.id}`));
    await page.goBack();
    await page.getByRole('link', { name: 'The player’s record' }).click();
    await sees(region(page, 'Account'), steady.id);
  });

  test('says when nobody could have counted, and when the period is backwards', async () => {
    const page = await openOffice(site, world.auditor.token, '/flagged?tableId=classic');
    await sees(page, 'nobody played a shoe that is dealt past one round');
    await page.getByLabel('First day').fill('2030-01-02');
    await page.getByLabel('Last day').fill('2030-01-01');
    await button(page, 'Show').click();
    await sees(page.getByRole('alert'), 'The last day comes before the first.');
  });
}
