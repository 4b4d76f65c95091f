import { button, sees } from '../../support/browser.js';
import { connectWallet, HANG } from '../../support/wallet.js';
import { dealt, dealUntilTurn, openTable } from './rounds.js';

export function testWalletTrouble(site, world) {
  let wallet, player, session, page;
  const deal = () => button(page, 'Deal €12.50').click();
  const onDebit = (answer) =>
    (wallet.intercept = (call, how) => (call.type === 'debit' ? answer(how) : undefined));
  const staked = async () =>
    (await player.ledger()).filter(({ type }) => /^(bet|double)$/.test(type)).map(({ amount }) => -amount);

  beforeAll(async () => (wallet = await connectWallet(world.operator)));
  afterAll(() => wallet.close());
  beforeEach(async () => {
    wallet.intercept = undefined;
    player = await wallet.newPlayer(10_000, { currency: 'EUR' });
    session = await player.open({ tableId: 'euro' });
    page = await openTable(site, player, session);
    await page.getByLabel('Bet amount').fill('12.50');
  });

  test.each([
    [
      'refuses',
      () => [403, { message: 'Verify your age.' }],
      'Your wallet refused the stake. Verify your age.',
    ],
    ['has too little', () => [402, { balance: 900 }], /€12\.50.*€9\.00/],
    ['fails', () => [502, {}], 'Your money cannot be reached just now, so nothing was staked.'],
    ['hangs', () => HANG, 'Your money cannot be reached just now, so nothing was staked.'],
  ])(
    'when it %s, the player is told, keeps the bet, and stakes it once on a retry',
    async (_, answer, message) => {
      onDebit(answer);
      await deal();
      await sees(page.getByRole('alert'), message);
      expect(await staked()).toEqual([]);

      wallet.intercept = undefined;
      await deal();
      const { round } = await player.finish(await dealt(player, session, 1));
      expect(await staked()).toEqual([1250]);
      await sees(page, /You (win|lose|break even)/);
      expect(wallet.balanceOf(player)).toBe(10_000 + round.seats[0].net);
      expect(await page.getByRole('alert').count()).toBe(0);
      site.expectFailedRequests(/status of (403|422|503)/);
    },
  );

  test('when it is slow, the table says so, and more presses stake nothing', async () => {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    onDebit(({ answer }) => released.then(answer));
    await deal();
    await sees(page, 'Still waiting for an answer.');
    await page.keyboard.press('b');
    release();
    await sees(page, /Your turn|You (win|lose|break even)/);
    await page.getByText('Still waiting').waitFor({ state: 'detached' });
    expect(wallet.callsOf(player, 'debit')).toHaveLength(1);
  });

  test('when it fails a double, the hand is still there to double', async () => {
    const { round } = await dealUntilTurn(player, session, deal);
    onDebit(() => [500, {}]);
    await button(page, 'Double').click();
    await sees(page.getByRole('alert'), 'nothing was staked');
    wallet.intercept = undefined;
    await button(page, 'Double').click();
    await sees(page, /You (win|lose|break even)/);
    expect(await staked()).toEqual(Array(round.number + 1).fill(1250));
    site.expectFailedRequests(/status of 503/);
  });

  test('a reality check gives its figures as money, and keeps the bet', async () => {
    await world.operator.limit(player, { realityCheckMinutes: 20 });
    await deal();
    await player.finish(await dealt(player, session, 1));
    await world.sql(
      `UPDATE accounts SET sitting_since = sitting_since - interval '21 minutes' WHERE id = $1`,
      [player.id],
    );
    await sees(page, 'Place your bets.');
    await page.getByLabel('Bet amount').fill('20');
    await button(page, 'Deal €20.00').click();
    await sees(
      page.getByRole('alert'),
      /You have played for 21 minutes, staked €12\.50 and (won €|lost €|broken even)/,
    );
    await button(page, 'Keep playing').click();
    await button(page, 'Deal €20.00').click();
    await dealt(player, session, 2);
    expect(await staked()).toEqual([1250, 2000]);
    site.expectFailedRequests(/status of 409/);
  });
}
