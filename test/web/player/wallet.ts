import { button, sees } from '../../support/browser.js';
import { HOSTILE } from '../../support/office.js';
import { connectWallet } from '../../support/wallet.js';

export function testWallet(site, world) {
  let wallet;
  beforeAll(async () => (wallet = await connectWallet(world.operator)));
  afterAll(() => wallet.close());

  test('always offers the deal, shows each refusal, and finds a deposit without a reload', async () => {
    const player = await wallet.newPlayer(40);
    wallet.intercept = () => [500, {}];
    const session = await player.open();
    const page = await site.openAs(player.token, `/#/play/${session.id}`);
    const deal = () => button(page, 'Deal 100').click();
    const notice = page.getByRole('alert');

    await sees(page, 'Chips not available');
    await deal();
    await sees(notice, 'Your money cannot be reached just now, so nothing was staked.');
    expect(wallet.callsOf(player, 'debit')).toHaveLength(1);
    expect(await page.locator('main').innerText()).not.toMatch(/chips are gone|Deposit there/);

    const message = `Call 08005550100 or 18005550100. ${HOSTILE}`;
    wallet.intercept = ({ type }) => (type === 'debit' ? [403, { message }] : [500, {}]);
    await deal();
    await sees(notice, `Your wallet refused the stake. ${message}`);

    // Without the stream, only the replies can bring a balance.
    await page.route('**/events', () => {});
    await page.reload();
    await sees(page, 'Chips not available');
    wallet.intercept = ({ type }) => (type === 'rollback' ? [500, {}] : undefined);
    await deal();
    await sees(notice, 'That takes 100 and the wallet has 40.');
    await sees(page, 'Chips 40');

    wallet.balances.set(player.id, 5000);
    await page.evaluate('dispatchEvent(new Event("focus"))');
    await sees(page, 'Chips 5,000');
    await notice.waitFor({ state: 'detached' });
    wallet.intercept = undefined;
    await deal();
    await sees(page, /Your turn|You (win|lose|break even)/);
    expect(wallet.callsOf(player, 'debit')).toHaveLength(4);
    site.expectFailedRequests(/status of (503|403|422)/);
  });
}
