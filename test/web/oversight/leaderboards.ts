import { button, sees } from '../../support/browser.js';
import { expectUsable, HOSTILE, openOffice, region } from '../../support/office.js';
import { netOf } from '../../support/tournaments.js';
import { connectWallet } from '../../support/wallet.js';
import { cellsOf, euros, playerInEuros } from './euros.js';

export function testLeaderboards(site, world) {
  test('ranks by each measure, in money, and keeps the choices in the address', async () => {
    const table = await world.operator.table({ name: 'Ranked', currency: 'EUR' });
    const [big, busy] = [
      await playerInEuros(world, HOSTILE, { brand: 'ranked', externalId: 'x-1' }, 900_000),
      await playerInEuros(world, 'Busy', { brand: 'ranked' }, 100_000),
    ];
    const play = async (player, amount) =>
      netOf(await player.play(await player.open({ tableId: table.id }), { bets: [{ amount }] }));
    const nets = [await play(big, 12_550), (await play(busy, 100)) + (await play(busy, 100))];

    const page = await openOffice(site, world.auditor.token, '/leaderboards');
    const show = async (title) => {
      await button(page, 'Show').click();
      return cellsOf(region(page, title).getByRole('table'));
    };
    await page.getByLabel(/^Table/).selectOption({ label: 'Ranked' });
    const byNet = await show('EUR, by net');
    expect(Object.fromEntries(byNet.map(([, name, , net]) => [name, net]))).toEqual({
      [HOSTILE]: euros(nets[0], { signDisplay: 'exceptZero' }),
      Busy: euros(nets[1], { signDisplay: 'exceptZero' }),
    });
    await page.getByLabel('Rank by').selectOption('wagered');
    expect(await show('EUR, by wagered')).toEqual([
      ['1', HOSTILE, 'x-1', '€125.50'],
      ['2', 'Busy', '', '€2.00'],
    ]);
    await expectUsable(page);
    await page.reload();
    await region(page, 'EUR, by wagered').waitFor();
    await page.getByLabel('Rank by').selectOption('rounds');
    expect((await show('EUR, by rounds'))[0]).toEqual(['1', 'Busy', '', '2']);

    await page.getByLabel('Rank by').selectOption('balance');
    await page.getByLabel(/^Chips/).selectOption('EUR');
    await page.getByLabel('Brand').fill('Ranked');
    expect((await show('EUR, by balance')).map((cells) => cells[3])).toEqual([
      euros(900_000 + nets[0]),
      euros(100_000 + nets[1]),
    ]);

    await page.goto(`${world.url}/#/office/leaderboards?tableId=${table.id}&through=2020-01-01`);
    await sees(page, 'Nobody has a rank');
  });

  test("says why a wallet's players have no rank by balance", async () => {
    const wallet = await connectWallet(world.operator);
    try {
      await wallet.newPlayer(1000, { currency: 'EUR', brand: 'walleted' });
      const page = await openOffice(
        site,
        world.auditor.token,
        '/leaderboards?by=balance&chips=EUR&brand=walleted',
      );
      await sees(page.getByRole('alert'), 'A wallet holds the money of some of these players');
      site.expectFailedRequests(/status of 400/);
    } finally {
      await wallet.close();
    }
  });
}
