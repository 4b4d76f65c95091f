import { ok } from '../../support/api.js';
import { axeViolations, button, cardsOf, deal, sees, tableNamed } from '../../support/browser.js';

const tags = (page) => page.locator('.hand .tag').allTextContents();
const felt = (page) => page.locator('.felt');

export function testVariants(site, world) {
  beforeAll(async () => {
    const { operator } = world;
    await ok(
      operator.post('/v1/tables', {
        id: 'redouble',
        live: false,
        rules: { variant: 'spanish-21', maxDoubles: 3 },
      }),
    );
    await ok(operator.post('/v1/tables', { id: 'charlie', live: false, rules: { charlieCards: 5 } }));
  });

  /** Opens the last round in the replayer, which must draw the same result and pass it. */
  async function replay(page) {
    const atTable = [await tags(page), await cardsOf(page, 'Dealer')];
    await page.getByRole('link', { name: 'Replay and verify the last round' }).click();
    await site.verify(page);
    await sees(page, 'Practice cards: the payouts hold');
    expect([await tags(page), await cardsOf(page, 'Dealer')]).toEqual(atTable);
    expect(await axeViolations(page)).toEqual([]);
  }

  async function stepTo(page, step) {
    await page.getByRole('slider', { name: 'Step' }).fill(String(step));
    await sees(page, `Step ${step} of`);
  }

  test('the lobby says what sets each game apart', async () => {
    const page = await site.openAs((await world.signUp()).token, '/');
    const lines = {
      'Spanish 21': [
        'The tens are out',
        'Your 21 always wins',
        'spades 6-7-8 or 7-7-7 pays 3 to 1',
        'Rescue:',
      ],
      'Free Bet': ['Free double on two cards that make hard 9, 10 or 11', 'Free split', 'A dealer 22 pushes'],
      'Double Exposure': [
        'Both dealer cards',
        'A tie loses',
        'Your blackjack beats',
        '9 to 11 (an ace counts 1)',
      ],
      Switch: ['You bet on two hands', 'A dealer 22 pushes', 'Blackjack pays 1 to 1'],
      redouble: ['Redouble, up to 3 doubles'],
      charlie: ['Five-card Charlie'],
    };
    for (const [name, texts] of Object.entries(lines))
      for (const text of texts) await sees(tableNamed(page, name), text);
    expect(await tableNamed(page, 'Double Exposure').textContent()).not.toContain('peeks');
  });

  test('Free Bet: a free split and a free double are marked, cost nothing, and win', async () => {
    const { page } = await site.sitAt('free-bet');
    await sees(felt(page), 'Free Bet · Dealer 22 pushes');
    await deal(page, '8S 7D 8H TC 3C KH QD');
    await button(page, 'Free split').click();
    await button(page, 'Free double').click();
    await sees(page, 'Your turn: 18 against 7.');
    expect(await tags(page)).toEqual(['Bet 100', 'Free bet 100', 'Free bet 100']);
    await sees(page, 'Play chips 99,900');
    await button(page, 'Double').waitFor();
    await button(page, 'Stand').click();

    await sees(page, 'You win 300.');
    expect(await tags(page)).toEqual(['Win +200', 'Free bet 100', 'Win +100', 'Free bet 100']);
    await replay(page);
    await sees(page, 'Seat 4 splits with a free bet of 100 (hand 1).');
  });

  test('Free Bet: a dealer 22 pushes', async () => {
    const { page } = await site.sitAt('free-bet');
    await deal(page, 'KS 6D QH TC 6C');
    await button(page, 'Stand').click();
    await sees(page, 'Dealer 22 pushes. You break even.');
    await replay(page);
    await sees(page.getByRole('group', { name: 'Dealer' }), 'Pushes');
  });

  test('Double Exposure: both dealer cards show, and a tie loses', async () => {
    const { page } = await site.sitAt('double-exposure');
    await sees(felt(page), 'Double Exposure · Dealer wins ties');
    await deal(page, 'KS 6D 9H 5C 8C');
    await sees(page, 'Your turn: 19 against 11.');
    expect(await cardsOf(page, 'Dealer')).toEqual(['6 of diamonds', '5 of clubs']);
    await button(page, 'Stand').click();
    await sees(page, 'You lose 100.');
    expect(await tags(page)).toEqual(['Tie −100']);
    await replay(page);
    await stepTo(page, 5);
    expect(await cardsOf(page, 'Dealer')).toEqual(['6 of diamonds', '5 of clubs']);
  });

  test.each([
    ['none', 'Tie −100', 'Tie, lost', 'nothing'],
    ['half', 'Tie −50', 'Tie, half lost', '50'],
    ['all', 'Push 0', 'Push', '100'],
  ])('a tie that returns %s is named by what it paid, everywhere', async (tieReturns, tag, name, back) => {
    const id = `ties-${tieReturns}`;
    await ok(
      world.operator.post('/v1/tables', {
        id,
        live: false,
        rules: { variant: 'double-exposure', tieReturns },
      }),
    );
    const { page } = await site.sitAt(id);
    const told = `Seat 4: ${name}, ${back} back.`;
    await deal(page, 'KS QD 9H 9C');
    await button(page, 'Stand').click();
    await sees(page.getByRole('log'), told);
    expect(await tags(page)).toEqual([tag]);
    await page.getByRole('navigation').getByRole('link', { name: 'History' }).click();
    const row = page.getByRole('row').filter({ hasText: `${name} (19)` });
    await row.getByRole('link').click();
    await sees(page.getByRole('listitem'), told);
  });

  test('Switch: one bet buys two hands, whose second cards are swapped', async () => {
    const { page } = await site.sitAt('switch');
    const hands = async () => [await cardsOf(page, 'Seat 4, hand 1'), await cardsOf(page, 'Seat 4, hand 2')];
    const dealt = [
      ['king of spades', '5 of clubs'],
      ['6 of hearts', 'queen of diamonds'],
    ];
    const switched = [
      ['king of spades', 'queen of diamonds'],
      ['6 of hearts', '5 of clubs'],
    ];
    await button(page, 'Deal 200').waitFor();
    await deal(page, 'KS 6H AD 5C QD 8C 9S');
    await sees(page, 'Your turn: 15 and 16 against an ace. Insure for half your bets?');
    await button(page, 'No insurance').click();
    await sees(page, 'Switch to 20 and 11?');
    expect(await hands()).toEqual(dealt);
    expect(await page.locator('.hand[aria-current="true"]').count()).toBe(2);
    await button(page, 'Switch').click();
    await sees(page, 'Your turn: 20 against an ace.');
    expect(await hands()).toEqual(switched);
    await button(page, 'Stand').click();
    await sees(page, 'Your turn: 11 against an ace.');
    await button(page, 'Double').click();

    await sees(page, 'You win 300.');
    expect(await tags(page)).toEqual(['Win +100', 'Win +200']);
    await replay(page);
    await sees(page, 'Seat 4 bets 100 on each of two hands.');
    // The bet, six cards, the declined insurance and the peek come before the switch.
    await stepTo(page, 9);
    expect(await hands()).toEqual(dealt);
    await stepTo(page, 10);
    expect(await hands()).toEqual(switched);
  });

  test('Spanish 21: a bonus is named with its odds', async () => {
    const { page } = await site.sitAt('spanish-21');
    await sees(felt(page), 'Spanish 21 · Player 21 always wins');
    await deal(page, '6S 9D 7S KC 8S');
    await button(page, 'Hit').click();
    await sees(page, 'You win 300.');
    expect(await tags(page)).toEqual(['Bonus +300', 'Spades 6-7-8 pays 3 to 1']);
    await replay(page);
  });

  test('Spanish 21: a double is redoubled, and rescued for half', async () => {
    const { page } = await site.sitAt('redouble');
    await deal(page, '5S 9D 4H KC 2C 3D');
    await button(page, 'Double').click();
    await button(page, 'Redouble').click();
    await sees(page, 'Your turn: 14 against 9.');
    expect(await tags(page)).toEqual(['Redoubled 400']);
    expect(await button(page, 'Hit').isDisabled()).toBe(true);
    await button(page, 'Rescue').click();
    await sees(page, 'You lose 200.');
    expect(await tags(page)).toEqual(['Rescue −200']);
    await replay(page);
  });

  test('Charlie: five cards win against a 20', async () => {
    const { page } = await site.sitAt('charlie');
    await sees(felt(page), '5-card Charlie');
    await deal(page, '2S KD 3H KC 2C 4D 3D');
    for (const total of [5, 7, 11]) {
      await sees(page, `Your turn: ${total} against 10.`);
      await button(page, 'Hit').click();
    }
    await sees(page, 'You win 100.');
    expect(await tags(page)).toEqual(['Charlie +100']);
    await replay(page);
  });

  test.each(['spanish-21', 'free-bet', 'double-exposure', 'switch', 'charlie'])(
    'the replayer verifies a shuffled round of %s',
    async (tableId) => {
      const player = await world.signUp();
      const session = await ok(player.post('/v1/sessions', { tableId }));
      await player.play(session);
      const { round } = await player.play(session);
      const page = await site.openAs(player.token, `/#/history/${round.id}`);
      await site.verify(page);
      await sees(page, /^Verified/);
    },
  );
}
