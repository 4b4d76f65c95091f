import { once } from 'node:events';
import { createServer } from 'node:http';
import { eventually, ok } from '../../support/api.js';
import { button, sees } from '../../support/browser.js';
import {
  confirm,
  doJob,
  expectUsable,
  fundedPlayer,
  openOffice,
  rowOf,
  startJob,
} from '../../support/office.js';

export function testPlainWords(site, world) {
  test('a webhook whose receiver hangs does not read “Delivered” after Resend', async () => {
    let status = 204;
    const receiver = createServer((_, response) => status && response.writeHead(status).end()).listen(
      0,
      '127.0.0.1',
    );
    await once(receiver, 'listening');
    try {
      const url = `http://127.0.0.1:${receiver.address().port}/hook`;
      await ok(world.operator.post('/v1/webhooks', { url, types: ['transfer'] }));
      const reaches = (field) => eventually(async () => (await world.operator.all('/v1/webhooks'))[0][field]);
      await world.livePlayer(100);
      await reaches('lastDeliveredAt');
      status = 500;
      await world.livePlayer(100);
      await reaches('failures');
      status = null;
      const page = await openOffice(site, world.operator.token, '/webhooks');
      await doJob(rowOf(page, url), 'Resend');
      await sees(rowOf(page, url), 'Trying again, with no answer yet');
      await page.getByRole('link', { name: 'Log', exact: true }).click();
      await sees(rowOf(page, 'webhook rewound'), `Webhook to ${new URL(url).origin}`);
    } finally {
      receiver.closeAllConnections();
      receiver.close();
    }
  });

  test("the log is found by a key's name, names its subjects, and shows what changed", async () => {
    const { operator } = world;
    await ok(operator.post('/v1/currencies', { code: 'AUD', decimals: 2 }));
    const desk = await operator.newKey(['accounts', 'support', 'tables'], { name: 'Harbour watch' });
    const create = (name) => ok(desk.post('/v1/players', { name, currency: 'AUD' }));
    const [limited, erased] = [await create('Limited'), await create('Forgotten')];
    await desk.table({ name: 'Harbour', currency: 'AUD' });
    for (const limits of [{ dailyLoss: 4000, weeklyLoss: 9000 }, { dailyLoss: null }])
      await ok(desk.send('patch', `/v1/players/${limited.id}/limits`, limits));
    await ok(desk.delete(`/v1/players/${erased.id}`));

    const page = await openOffice(site, operator.token, '/keys');
    await page.getByRole('link', { name: 'What it did: Harbour watch' }).click();
    const subjects = async () => {
      await page.getByRole('table', { name: 'Operator log' }).waitFor();
      return page.locator('[data-heading=Subject]').allInnerTexts();
    };
    const expected = ['Erased player', 'Limited', 'Limited', 'Table Harbour', 'Erased player', 'Limited'];
    expect(await subjects()).toEqual(expected);
    expect(await page.content()).not.toMatch(/Forgotten|maxBet|dailyLoss/);
    expect(await rowOf(page, 'limits changed').first().getByRole('listitem').allInnerTexts()).toEqual([
      'Staff · Daily loss: A$40.00 → none',
      'In force · Daily loss: A$40.00 → none',
    ]);
    await rowOf(page, 'Table Harbour').getByText('table created').click();
    await expectUsable(page);

    await page.getByLabel('Subject id').fill('Two words');
    await button(page, 'Filter').click();
    await sees(page, 'Subject id takes an id, not a name.');
    await page.getByLabel('Subject id').fill('');
    await page.getByLabel(/^By/).fill('harbour WATCH');
    await button(page, 'Filter').click();
    expect(await subjects()).toEqual(expected);
    await page.getByRole('link', { name: 'Limited' }).first().click();
    await page.getByRole('heading', { name: 'Limited' }).waitFor();
  });

  test('a game has its table’s name, and a refusal speaks of money until the form is mended', async () => {
    const { operator } = world;
    await ok(operator.post('/v1/currencies', { code: 'NZD', decimals: 2 }));
    const { id: tableId } = await operator.table({ name: 'Southern Cross', currency: 'NZD' });
    const player = await fundedPlayer(world, { currency: 'NZD' });
    await player.open({ tableId });
    const page = await openOffice(site, operator.token, `/player?id=${player.id}`);
    await button(page, 'Finish: the game at Southern Cross').waitFor();
    const dialog = await startJob(page, 'Transfer', { Type: 'withdrawal', Amount: '2,000' });
    await confirm(dialog);
    await sees(dialog, 'The balance is NZ$1,000.00.');
    await dialog.getByLabel('Amount').fill('20');
    await dialog.getByRole('alert').waitFor({ state: 'detached' });
    await dialog.getByLabel('Amount').fill('0');
    await confirm(dialog);
    await sees(dialog, 'Amount must be from NZ$0.01 to');
    site.expectFailedRequests(/status of (400|422)/);
  });
}
