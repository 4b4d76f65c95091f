import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, ok } from '../../support/api.js';
import { button, deal, sees } from '../../support/browser.js';
import { useHost } from '../../support/host.js';
import { connectWallet } from '../../support/wallet.js';
import { withEuros } from './rounds.js';

export function testHostNews(site, world) {
  const frameIn = useHost(site);
  const launch = async (player, tableId, options) =>
    frameIn((await world.operator.launch(player, { tableId })).url, options);
  const heard = async (host, pattern) => (await host.messages()).filter(({ type }) => pattern.test(type));
  const reloadFrame = async ({ page }) => {
    const frame = page.frames()[1];
    await Promise.all([frame.waitForNavigation(), frame.evaluate('setTimeout(() => location.reload())')]);
  };

  test('a round is told of once, and its end only when the cards have been shown', async () => {
    const player = await world.signUp();
    const host = await launch(player, 'classic', { reducedMotion: 'no-preference' });
    const { frame, page } = host;
    await deal(frame, 'TS 2D QH 3C 2S 2H 8D');
    const { roundId } = await host.told({ type: 'round-started' });
    await sees(frame, 'Your turn: 20 against 2.');
    await reloadFrame(host);
    await sees(frame, 'Your turn: 20 against 2.');

    // The host echoes each message, so that the frame can note what was on the felt by then.
    await page.frames()[1].evaluate(() =>
      addEventListener('message', ({ data }) => {
        if (data.type === 'round-ended')
          globalThis.dealerCards = document.querySelectorAll('.dealer .card').length;
      }),
    );
    await page.evaluate(() =>
      addEventListener('message', ({ data, source }) => source.postMessage(data, '*')),
    );
    await button(frame, 'Stand').click();
    await sees(frame, 'You win 100.');
    expect(await eventually(() => page.frames()[1].evaluate('globalThis.dealerCards'))).toBe(5);
    await host.told({ type: 'balance', balance: 100_100 });
    expect((await heard(host, /balance/)).map(({ balance }) => balance)).toEqual([
      100_000, 99_900, 99_900, 100_100,
    ]);

    await reloadFrame(host);
    await eventually(async () => (await heard(host, /balance/)).length === 5);
    expect(await heard(host, /round|cashier/)).toEqual([
      { source: 'blackjack', type: 'round-started', roundId },
      { source: 'blackjack', type: 'round-ended', roundId, net: 100 },
    ]);
    expect((await player.read(`/v1/rounds/${roundId}`)).seats[0].net).toBe(100);
  });

  test('a round that ended while the player was in the lobby is told of on its return', async () => {
    const player = await world.signUp();
    const host = await launch(player, 'classic');
    await deal(host.frame, 'TS TD 8H QC');
    await sees(host.frame, 'Your turn');
    const inner = host.page.frames()[1];
    const hash = await inner.evaluate('location.hash');
    await inner.evaluate('location.hash = "#/"');
    await sees(host.frame, 'Choose a table');
    const session = { id: hash.split('/').at(-1) };
    const { round } = await ok(player.act(session, 'stand'));
    await player.deal(session, 'AS 9D KH 9C');
    await inner.evaluate(`location.hash = "${hash}"`);
    await host.told({ type: 'round-ended', roundId: round.id, net: -100 });
  });

  test('too little money calls the cashier, and so does Deposit', async () => {
    const { player } = await withEuros(world, 150);
    const host = await launch(player, 'euro');
    await host.told({ type: 'balance', balance: 150, currency: 'EUR' });
    expect(await heard(host, /cashier/)).toEqual([]);
    await ok(world.operator.transfer(player, 'withdrawal', 100));
    await sees(host.frame, 'You have €0.50 left, and a round here takes €1.00.');
    await host.told({ type: 'cashier' });
    await button(host.frame, 'Deposit').click();
    await eventually(async () => (await heard(host, /cashier/)).length === 2);

    await ok(world.operator.transfer(player, 'deposit', 1000));
    await button(host.frame, 'Deal €1.00').waitFor();
    expect(await button(host.frame, 'Deposit').count()).toBe(0);
  });

  test("so does a wallet's refusal for lack of funds, and the bet waits for the deposit", async () => {
    const wallet = await connectWallet(world.operator);
    try {
      const player = await wallet.newPlayer(500, { currency: 'EUR' });
      const host = await launch(player, 'euro');
      const { frame } = host;
      await frame.getByLabel('Bet amount').fill('20');
      await button(frame, 'Deal €20.00').click();
      await host.told({ type: 'cashier' });
      await button(frame, 'Deposit').waitFor();

      wallet.balances.set(player.id, 5000);
      await host.page.frames()[1].evaluate('dispatchEvent(new Event("focus"))');
      await host.told({ type: 'balance', balance: 5000 });
      await button(frame, 'Deposit').waitFor({ state: 'detached' });
      await button(frame, 'Deal €20.00').click();
      await host.told({ type: 'round-started' });
      expect(await heard(host, /cashier/)).toHaveLength(1);
      site.expectFailedRequests(/status of 422/);
    } finally {
      await wallet.close();
    }
  });

  describe('with a wallet', () => {
    let wallet;
    beforeAll(async () => (wallet = await connectWallet(world.operator)));
    afterAll(() => wallet.close());
    afterEach(() => (wallet.intercept = undefined));

    test.each([
      ['table', 'euro'],
      ['lobby', undefined],
    ])('the %s claims no balance and calls no cashier until the wallet has answered', async (_, tableId) => {
      wallet.intercept = () => [500, {}];
      const player = await wallet.newPlayer(0, { currency: 'EUR' });
      const host = await launch(player, tableId);
      await sees(host.frame, 'Balance not available');
      expect(await button(host.frame, /Deposit|cashier/).count()).toBe(0);
      expect(await heard(host, /balance|cashier/)).toEqual([]);

      wallet.intercept = undefined;
      await host.page.frames()[1].evaluate('dispatchEvent(new Event("focus"))');
      await host.told({ type: 'balance', balance: 0 });
      await host.told({ type: 'cashier' });
    });

    test('a payout that the wallet does not have yet is not taken off its balance', async () => {
      const player = await wallet.newPlayer(10_000, { currency: 'EUR' });
      const given = new Set();
      wallet.intercept = (call, { answer }) => {
        const reply = answer();
        given.add(reply[1].balance);
        return call.type === 'credit' ? sleep(300, reply) : reply;
      };
      const host = await launch(player, 'euro', { reducedMotion: 'no-preference' });
      const session = {
        id: await host.told({ type: 'ready' }).then(() => host.page.frames()[1].url().split('/').at(-1)),
      };
      await host.told({ type: 'balance' });
      for (let payout = 0; payout === 0;) {
        const { round } = await player.play(session, { bets: [{ amount: 130 }] });
        await host.told({ type: 'round-ended', roundId: round.id });
        payout = round.seats[0].payout;
      }
      expect((await heard(host, /balance/)).filter(({ balance }) => !given.has(balance))).toEqual([]);
    });
  });
}
