import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { Api, eventually, ok, outcome } from '../../support/api.js';
import { axeViolations, button, sees } from '../../support/browser.js';
import {
  confirm,
  dismiss,
  doConfirmedJob,
  doJob,
  HOSTILE,
  openOffice,
  outcomeOf,
  region,
  rowOf,
  startJob,
} from '../../support/office.js';

const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };

export function testJobs(site, world) {
  let operator;
  beforeAll(() => {
    ({ operator } = world);
  });

  const asOperator = (path, options) => openOffice(site, operator.token, path, options);
  const logOf = async ({ id }) =>
    (await operator.all(`/v1/operator-log?subjectId=${id}`))
      .reverse()
      .map(({ action, reason }) => [action, reason]);
  const amountsOf = async (player) => (await player.ledger()).map(({ amount }) => amount);

  async function atPlayer(chips, options) {
    const player = await world.livePlayer(chips, HOSTILE);
    return { player, page: await asOperator(`/player?id=${player.id}`, options) };
  }

  /** Copies the secret as a user would, and checks that closing its dialog leaves no trace of it. */
  async function copySecret(dialog) {
    const page = dialog.page();
    await button(dialog, 'Copy').click();
    await sees(dialog, 'Copied.');
    const secret = await page.evaluate('navigator.clipboard.readText()');
    expect(await outcomeOf(dialog)).toContain(secret);
    await page.locator('dialog').waitFor({ state: 'detached' });
    const kept = await page.evaluate(
      'JSON.stringify([localStorage, sessionStorage, location.href, history.state])',
    );
    expect(kept + (await page.content())).not.toContain(secret);
    return secret;
  }

  test('finds a player by name, external id or id, and shows its record as text', async () => {
    const { id, token } = await ok(
      operator.post('/v1/players', { name: HOSTILE, externalId: 'crm/7 & <b>' }),
    );
    const player = new Api(world.url, token, id);
    await ok(
      operator.post(
        `/v1/players/${id}/transfers`,
        {
          type: 'deposit',
          amount: 9000,
          reference: HOSTILE,
          reason: HOSTILE,
        },
        { 'Idempotency-Key': id },
      ),
    );
    await ok(player.put('/v1/players/me/limits', { dailyLoss: 4000 }));
    await ok(player.put('/v1/players/me/limits', { dailyLoss: 6000 }));
    await world.signUp('Somebody else');

    const page = await asOperator();
    await sees(page, 'Somebody else');
    const find = async (typed) => {
      await page.getByRole('searchbox').fill(typed);
      await button(page, 'Find').click();
    };
    for (const typed of ['ONERROR', ' crm/7 & <b> ', id.toUpperCase()]) {
      await find('x'.repeat(101));
      await sees(page, 'No player matches.');
      await find(typed);
      await sees(page, HOSTILE);
      expect(await page.getByRole('table').getByRole('link').allInnerTexts()).toEqual([HOSTILE]);
    }
    expect(await axeViolations(page)).toEqual([]);

    await page.getByRole('link', { name: HOSTILE }).click();
    await sees(region(page, 'Account'), /Balance\s*9,000/);
    await sees(region(page, 'Limits'), 'Daily loss: the player’s own limit becomes 6,000 at');
    await sees(region(page, 'Ledger'), HOSTILE);
    await sees(region(page, 'What staff did').locator('[data-heading=Reason]'), HOSTILE);
    expect(await page.locator('main img').count()).toBe(0);
    expect(await axeViolations(page)).toEqual([]);
  });

  test('transfers amounts as people type them, and cashes out', async () => {
    const { player, page } = await atPlayer(0);
    const dialog = await startJob(page, 'Transfer', { Chips: '50,000', Reason: '' });
    await button(dialog, 'Continue').click();
    expect(await dialog.locator('input:invalid').getAttribute('name')).toBe('reason');
    await dialog.getByLabel('Reason').fill('Ticket 7');
    await button(dialog, 'Continue').click();
    await sees(dialog, `Deposit 50,000 for ${HOSTILE}?`);
    expect(await axeViolations(page)).toEqual([]);
    expect(await player.balance()).toBe(0);
    await button(dialog, 'Yes, transfer').click();
    expect(await outcomeOf(dialog)).toBe('Deposited 50,000, which left a balance of 50,000.');
    await doConfirmedJob(page, 'Transfer', { Type: 'grant', Chips: ' 1 000 ' });

    await startJob(page, 'Transfer', { Type: 'withdrawal' });
    for (const unclear of ['50.000', '1,5', '5-']) {
      await dialog.getByLabel('Chips').fill(unclear);
      await button(dialog, 'Continue').click();
      await sees(dialog, /^Chips: Type (a whole number|an amount), such as 1250/);
    }
    await dialog.getByLabel('Chips').fill('60000');
    await confirm(dialog);
    await sees(dialog.getByRole('alert'), /51,?000/);
    await dialog.getByLabel('Chips').fill('600');
    await confirm(dialog);
    await outcomeOf(dialog);
    await sees(region(page, 'Account'), /Balance\s*50,400/);

    expect(await doConfirmedJob(page, 'Cash out')).toBe('Withdrew 50,400, which left a balance of 0.');
    expect(await amountsOf(player)).toEqual([50_000, 1000, -600, -50_400]);
    expect((await logOf(player)).slice(1)).toEqual(Array(4).fill(['transfer', 'Ticket 7']));
    site.expectFailedRequests(/status of 422/);
  });

  test('adjusts a balance either way, and takes a minus for nothing else', async () => {
    const { player, page } = await atPlayer(5000);
    const dialog = await startJob(page, 'Transfer', { Type: 'withdrawal', Chips: '−1,200' });
    await button(dialog, 'Continue').click();
    await sees(dialog, 'Only an adjustment may be negative.');
    await dialog.getByLabel('Type').selectOption('adjustment');
    await button(dialog, 'Continue').click();
    await sees(dialog, 'Adjust the balance by −1,200 for');
    await button(dialog, 'Yes, transfer').click();
    expect(await outcomeOf(dialog)).toBe('Adjusted by −1,200, which left a balance of 3,800.');
    await doConfirmedJob(page, 'Transfer', { Type: 'adjustment', Chips: '+30' });
    expect(await amountsOf(player)).toEqual([5000, -1200, 30]);
  });

  test('a double click answers one question and pays once, and a second transfer pays again', async () => {
    const { player, page } = await atPlayer(0);
    const dialog = await startJob(page, 'Transfer', { Chips: '500' });
    await button(dialog, 'Continue').click();
    await button(dialog, 'Yes, transfer').dispatchEvent('click', { detail: 2 });
    await button(dialog, 'Back').click();
    expect(await player.balance()).toBe(0);
    await button(dialog, 'Continue').click();
    await button(dialog, 'Yes, transfer').dblclick();
    await outcomeOf(dialog);
    expect(await amountsOf(player)).toEqual([500]);
    await doConfirmedJob(page, 'Transfer', { Chips: '500' });
    expect(await amountsOf(player)).toEqual([500, 500]);
  });

  test('suspends, lifts, sets limits and excludes', async () => {
    const { player, page } = await atPlayer(5000);
    const session = await player.open();
    expect(await doJob(page, 'Suspend', { Until: '2099-01-02T03:04' })).toBe(
      'Suspended until 2099-01-02 03:04:00.',
    );
    expect(await outcome(player.bet(session))).toBe('403 player-restricted');
    await doJob(page, 'Lift');
    await sees(page, 'None is in force.');

    await doJob(page, 'Set limits', {
      'Stake in one round': '1,500',
      'Daily loss': '0',
      'Weekly loss': '20,000',
    });
    await sees(rowOf(region(page, 'Limits'), 'Weekly loss'), '20,000');
    await doJob(page, 'Set limits', { 'Weekly loss': '' });
    expect((await player.read('/v1/players/me/limits')).staff).toEqual({ maxStake: 1500, dailyLoss: 0 });

    expect(await doConfirmedJob(page, 'Exclude')).toBe('Self-excluded with no end.');
    await sees(region(page, 'Restrictions'), 'Self-excluded');
    expect(await page.getByRole('button', { name: /^Lift/ }).count()).toBe(0);
    const actions = [
      'restriction-added',
      'restriction-lifted',
      'limits-changed',
      'limits-changed',
      'restriction-added',
    ];
    expect((await logOf(player)).slice(2)).toEqual(actions.map((action) => [action, 'Ticket 7']));
  });

  test('finishes a stuck game, launches, renames and erases', async () => {
    const player = await world.signUp(HOSTILE);
    await player.deal(await player.open(), 'TS 9D KH 8C');
    const page = await asOperator(`/player?id=${player.id}`, CLIPBOARD);
    await sees(region(page, 'Account'), /Open stakes\s*1,000/);
    const dialog = await startJob(page, 'Erase');
    await confirm(dialog);
    await sees(dialog, 'finish it under “Open games”');
    await dismiss(dialog);

    await doConfirmedJob(page, 'Finish', { Reason: 'Stuck' });
    await sees(region(page, 'Account'), /Balance\s*101,000/);
    await sees(region(page, 'Statistics'), /Net\s*\+1,000/);
    await sees(region(page, 'Rounds'), 'Win (20)');
    await sees(rowOf(region(page, 'What staff did'), 'session closed'), 'Stuck');

    await button(await startJob(page, 'Launch', { 'Table id': 'classic' }), 'Launch').click();
    const table = await site.open(await copySecret(dialog));
    await sees(table, 'Chips 101,000');
    await table.close();

    await doJob(page, 'Rename', { Name: 'Tamed' });
    await page.getByRole('heading', { name: 'Tamed' }).waitFor();
    await doConfirmedJob(page, 'Erase');
    await page.getByRole('heading', { name: 'Erased player' }).waitFor();
    expect(await region(page, 'Account').getByRole('button').count()).toBe(0);
    expect(await outcome(player.get('/v1/players/me'))).toBe('401 unauthorized');
    site.expectFailedRequests(/status of 409/);
  });

  test('makes and revokes a key, and the log tells of it', async () => {
    const page = await asOperator('/keys', CLIPBOARD);
    const dialog = await startJob(page, 'Make a key', {
      Name: HOSTILE,
      read: true,
      support: true,
      play: true,
    });
    expect(await axeViolations(page)).toEqual([]);
    await button(dialog, 'Make a key').dblclick();
    const made = new Api(world.url, await copySecret(dialog));
    const { scopes } = await made.read('/v1/keys/current');
    expect(scopes).toEqual(['read', 'support', 'play']);
    const itsPage = await site.open('/#/office/log');
    await itsPage.getByLabel('Staff key').fill(made.token);
    await button(itsPage, 'Sign in').click();
    await button(itsPage, 'Filter').waitFor();

    await doConfirmedJob(rowOf(page, HOSTILE), 'Revoke', { Reason: 'Left the firm' });
    await sees(rowOf(page, HOSTILE), 'Revoked');
    await itsPage.reload();
    await sees(itsPage, 'Your key is no longer accepted.');
    await itsPage.getByLabel('Staff key').waitFor();

    await page.getByRole('link', { name: 'Log' }).click();
    await page.getByLabel(/^Action/).selectOption('key-revoked');
    await button(page, 'Filter').click();
    await rowOf(page.getByRole('table'), 'key created').waitFor({ state: 'detached' });
    await sees(rowOf(page, `Key ${HOSTILE}`), 'Left the firm');
    expect(await axeViolations(page)).toEqual([]);
    site.expectFailedRequests(/status of 401/);
  });

  test('adds a webhook, shows its lag and last error, resends, changes its secret and deletes it', async () => {
    let status = 500;
    const deliveries = [];
    const receiver = createServer(async (request, response) => {
      deliveries.push([await text(request), request.headers]);
      response.writeHead(status).end();
    }).listen(0, '127.0.0.1');
    await once(receiver, 'listening');
    try {
      const url = `http://127.0.0.1:${receiver.address().port}/hook`;
      const page = await asOperator('/webhooks', CLIPBOARD);
      const row = rowOf(page, url);
      const showsSoon = (pattern) =>
        eventually(async () => {
          await button(page, 'Refresh').click();
          return pattern.test(await row.innerText());
        });
      const dialog = await startJob(page, 'Add a webhook', { URL: url, round: false, action: false });
      await button(dialog, 'Add a webhook').click();
      const secret = await copySecret(dialog);
      const player = await world.livePlayer(100);
      await showsSoon(/transfer\s+[1-9]\d*\s+Failing.*500/s);
      expect(() => new Webhook(secret).verify(...deliveries[0])).not.toThrow();
      expect(await axeViolations(page)).toEqual([]);

      status = 204;
      await doJob(row, 'Resend');
      await showsSoon(/transfer\s+0\s+Delivered/);
      await confirm(await startJob(row, 'Change secret'));
      const newSecret = await copySecret(dialog);
      deliveries.length = 0;
      await ok(operator.transfer(player, 'grant', 5));
      await eventually(() => deliveries.length > 0);
      expect(newSecret).not.toBe(secret);
      expect(() => new Webhook(newSecret).verify(...deliveries[0])).not.toThrow();

      await doConfirmedJob(row, 'Delete');
      await sees(page, 'There are no webhooks.');
    } finally {
      receiver.closeAllConnections();
      receiver.close();
    }
  });

  test('shows a key only what its scopes allow', async () => {
    const player = await world.livePlayer(100, HOSTILE);
    await player.open();
    const tabsOf = (page) =>
      page.getByRole('navigation', { name: 'Office' }).getByRole('link').allInnerTexts();
    const withScopes = async (scopes, path) => openOffice(site, (await operator.newKey(scopes)).token, path);
    const jobsByScope = {
      read: [],
      transfers: ['Transfer', 'Cash out'],
      accounts: ['Launch'],
      support: ['Rename', 'Erase', 'Set limits', 'Suspend', 'Exclude', 'Finish'],
    };
    for (const [scope, jobs] of Object.entries(jobsByScope)) {
      const page = await withScopes(['read', scope], `/player?id=${player.id}`);
      await sees(page, 'None under way');
      await sees(page, 'Daily loss');
      expect(await page.getByRole('main').getByRole('button').allInnerTexts()).toEqual(['Refresh', ...jobs]);
      expect(await tabsOf(page)).toEqual([
        'Players',
        'Tournaments',
        'Leaderboards',
        'Flagged',
        'Revenue',
        'Currencies',
        'Log',
      ]);
      await page.goto(`${world.url}/#/office/keys`);
      await sees(page, 'This page needs a key with the scope “keys”.');
      await site.putTabsAway();
    }

    const page = await withScopes(['tables', 'webhooks', 'keys']);
    expect(await tabsOf(page)).toEqual(['Tables', 'Currencies', 'Keys', 'Webhooks']);
    await page.getByRole('link', { name: 'Design a table' }).click();
    await sees(page, 'The house edge and chart need a key with the scope “read”.');
    await page.getByRole('link', { name: 'Webhooks' }).click();
    await sees(page, 'There are no webhooks.');
    expect(await button(page, 'Add a webhook').count()).toBe(0);
    await page.getByRole('link', { name: 'Keys' }).click();
    await rowOf(page, 'read, accounts').waitFor();
    expect(await page.getByRole('button', { name: /^Revoke/ }).count()).toBe(1);
    expect(await (await startJob(page, 'Make a key')).getByRole('checkbox').count()).toBe(3);
    await page.goto(`${world.url}/#/office/player?id=${player.id}`);
    await sees(page, 'This page needs a key with the scope “read”.');
  });

  test('a player neither downloads the office nor gets into it', async () => {
    const page = await site.signUp('Curious', '/#/account');
    const officeFiles = () =>
      page.evaluate(
        `performance.getEntriesByType('resource').filter(({ name }) => name.includes('office')).length`,
      );
    expect([await officeFiles(), await page.getByRole('link', { name: 'Office' }).count()]).toEqual([0, 0]);
    await page.goto(`${world.url}/#/office`);
    await page.getByLabel('Staff key').fill((await world.signUp()).token);
    await button(page, 'Sign in').click();
    await sees(page, 'That is a player’s token');
    expect(await officeFiles()).toBeGreaterThan(0);
    site.expectFailedRequests(/status of 403/);
  });
}
