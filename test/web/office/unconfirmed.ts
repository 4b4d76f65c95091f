import { Api, eventually, ok } from '../../support/api.js';
import { axeViolations, button, holdReplies, loseReplies, sees } from '../../support/browser.js';
import {
  confirm,
  dismiss,
  doConfirmedJob,
  doJob,
  HOSTILE,
  openOffice,
  outcomeOf,
  region,
  startJob,
} from '../../support/office.js';
import { startReceiver } from '../../support/receiver.js';

const IN_DOUBT = 'may or may not have been done';

export function testUnconfirmed(site, world) {
  let operator;
  beforeAll(() => {
    ({ operator } = world);
  });

  const amountsOf = async (player) => (await player.ledger()).map(({ amount }) => amount);
  const banner = (page) => region(page, 'Not confirmed');
  const isClear = (page) => banner(page).waitFor({ state: 'detached' });

  async function atPlayer(chips, options) {
    const player = await world.livePlayer(chips, HOSTILE);
    return { player, page: await openOffice(site, operator.token, `/player?id=${player.id}`, options) };
  }

  /** Sends a job, and lets each of its attempts arrive and none of the replies. The dialog stays open. */
  async function lose(page, verb, fields) {
    const mend = await loseReplies(page, '**/v1/**');
    const dialog = await startJob(page, verb, fields);
    if (await button(dialog, 'Continue').count()) await confirm(dialog);
    else await button(dialog, verb).click();
    await sees(dialog, IN_DOUBT);
    await mend();
    site.expectFailedRequests(/ERR_FAILED/);
    return dialog;
  }

  /** Moves the only unconfirmed change into the past. */
  async function age(page, hours) {
    await page.evaluate((ms) => {
      const [intent] = JSON.parse(localStorage.getItem('blackjack.unconfirmed'));
      const at = new Date(Date.parse(intent.at) - ms);
      localStorage.setItem('blackjack.unconfirmed', JSON.stringify([{ ...intent, at }]));
    }, hours * 3_600_000);
    await page.reload();
  }

  async function sendAgain(page) {
    await button(banner(page), 'Send again').click();
    return outcomeOf(page.getByRole('dialog'));
  }

  test('a second cash-out takes the chips that came since, and tells of both', async () => {
    const { player, page } = await atPlayer(5000);
    await dismiss(await lose(page, 'Cash out'));
    await ok(operator.transfer(player, 'deposit', 800));
    expect(await doConfirmedJob(page, 'Cash out')).toMatch(
      /^Withdrew 800, .*gone through too\. Withdrew 5,000/s,
    );
    expect(await amountsOf(player)).toEqual([5000, -5000, 800, -800]);
    await isClear(page);
  });

  test('a deposit pays once, though a grant came between and the retry has no reference', async () => {
    const { player, page } = await atPlayer(0);
    await dismiss(await lose(page, 'Transfer', { Chips: '1,000', Reference: 'bank-1' }));
    await sees(banner(page), 'Type: deposit · Chips: 1,000 · Reference: bank-1');
    expect(await axeViolations(page)).toEqual([]);
    expect(await doConfirmedJob(page, 'Transfer', { Type: 'grant', Chips: '50' })).toBe(
      'Granted 50, which left a balance of 1,050.',
    );
    expect(await doConfirmedJob(page, 'Transfer', { Chips: '1000', Reason: 'Again' })).toContain(
      'not paid again',
    );
    expect(await amountsOf(player)).toEqual([1000, 50]);
    await isClear(page);
    site.expectFailedRequests(/status of 422/);
  });

  test('an equal deposit is paid if it has another reference, or is said to be another', async () => {
    const { player, page } = await atPlayer(0);
    await dismiss(await lose(page, 'Transfer', { Chips: '700', Reference: 'bank-1' }));
    await doConfirmedJob(page, 'Transfer', { Chips: '700', Reference: 'bank-2' });
    expect(await amountsOf(player)).toEqual([700, 700]);

    await page.reload();
    const dialog = await startJob(page, 'Transfer', { Chips: '700', Reference: 'bank-1' });
    await button(dialog, 'Continue').click();
    await sees(dialog, 'This is taken for another attempt at it.');
    await button(dialog, 'Yes, transfer').click();
    await sees(dialog, 'not paid again');
    expect(await amountsOf(player)).toEqual([700, 700]);
    await dialog.getByText('I meant another').click();
    await button(dialog, 'Send it as a new change').click();
    await sees(dialog, 'Deposited 700, which left a balance of 2,100.');
    await isClear(page);
  });

  test("a colleague's equal deposit is its own, and the colleague can settle the first", async () => {
    const { player, page } = await atPlayer(0);
    await dismiss(await lose(page, 'Transfer', { Chips: '300' }));
    const tab = await page.context().newPage();
    await tab.goto(page.url());
    await page.close();
    await tab.getByLabel('Staff key').fill((await operator.newKey(['read', 'transfers'])).token);
    await button(tab, 'Sign in').click();
    await sees(banner(tab), 'with another staff key');
    expect(await doConfirmedJob(tab, 'Transfer', { Chips: '300' })).toBe(
      'Deposited 300, which left a balance of 600.',
    );
    expect(await sendAgain(tab)).toMatch(/not paid again.*left a balance of 300/s);
    expect(await amountsOf(player)).toEqual([300, 300]);
    await isClear(tab);
  });

  test.each([
    ['adds a reference', { Reference: 'bank-2' }, 0, 'Another payment', [700, 700]],
    ['adds a reference', { Reference: 'bank-2' }, 0, 'The same payment', [700]],
    ['comes an hour later', {}, 1, 'Another payment', [700, 700]],
    ['comes an hour later', {}, 1, 'The same payment', [700]],
  ])('an equal deposit that %s waits for an answer (%j, %i, %s)', async (_, fields, hours, answer, paid) => {
    const { player, page } = await atPlayer(0);
    await dismiss(await lose(page, 'Transfer', { Chips: '700' }));
    await age(page, hours);
    const dialog = await startJob(page, 'Transfer', { Chips: '700', ...fields });
    await confirm(dialog);
    expect(await dialog.innerText()).toContain('Is this the same payment, or another?');
    // The question looks the same whichever answer follows.
    if (answer === 'Another payment') expect(await axeViolations(page)).toEqual([]);
    await dialog.getByLabel(answer).check();
    await button(dialog, 'Yes, transfer').click();
    await outcomeOf(dialog);
    expect(await amountsOf(player)).toEqual(paid);
    expect(await banner(page).count()).toBe(paid.length - 1);
    if ('Reference' in fields && paid.length === 1) site.expectFailedRequests(/status of 422/);
  });

  test('a limit that is typed back is set again, and the office tells of both changes', async () => {
    const player = await world.livePlayer(0);
    const address = `/v1/players/${player.id}/limits`;
    await ok(operator.patch(address, { dailyLoss: 100, maxStake: 1000 }));
    const page = await openOffice(site, operator.token, `/player?id=${player.id}`);
    const dialog = await lose(page, 'Set limits', { 'Daily loss': '' });
    await ok(operator.patch(address, { monthlyLoss: 900 }));
    await dialog.getByLabel('Daily loss').fill('100');
    await dialog.getByLabel('Stake in one').fill('500');
    await button(dialog, 'Set limits').click();
    const outcome = await outcomeOf(dialog);
    expect((await operator.read(address)).staff).toMatchObject({
      dailyLoss: 100,
      maxStake: 500,
      monthlyLoss: 900,
    });
    expect(outcome).toMatch(/gone through too.*Daily loss: none/s);
    await isClear(page);
    site.expectFailedRequests(/status of 422/);
  });

  test('a name that is typed back is set again', async () => {
    const { player, page } = await atPlayer(0);
    const dialog = await lose(page, 'Rename', { Name: 'Mistake' });
    await dialog.getByLabel('Name').fill(HOSTILE);
    await button(dialog, 'Rename').click();
    expect(await dialog.innerText()).not.toContain('Nothing was changed');
    expect(await outcomeOf(dialog)).toMatch(/gone through too.*Name: Mistake/s);
    expect((await player.read('/v1/players/me')).name).toBe(HOSTILE);
    site.expectFailedRequests(/status of 422/);
  });

  test("a webhook's URL is kept through a reload, but never for good, nor after signing out", async () => {
    const receiver = await startReceiver();
    try {
      const page = await openOffice(site, operator.token, '/webhooks');
      const stored = (area) => page.evaluate((name) => JSON.stringify({ ...window[name] }), area);
      await lose(page, 'Add a webhook', { URL: `${receiver.url}?token=hush` });
      expect(await stored('localStorage')).not.toContain('hush');
      await page.reload();
      expect(await sendAgain(page)).toContain('not done again');
      await dismiss(await lose(page, 'Change secret'));
      await dismiss(await lose(page, 'Change URL', { URL: `${receiver.url}?token=hush-2` }));
      await page.goto(`${world.url}/#/account`);
      await button(page, 'Sign out').click();
      await page.getByLabel('Your name').waitFor();
      expect(await stored('localStorage')).toContain('Change secret');
      expect((await stored('localStorage')) + (await stored('sessionStorage'))).not.toContain('hush');
    } finally {
      receiver.close();
    }
  });

  test('a corrected amount is not paid beside the first', async () => {
    const { player, page } = await atPlayer(0);
    const dialog = await lose(page, 'Transfer', { Chips: '800' });
    await dialog.getByLabel('Chips').fill('900');
    await confirm(dialog);
    expect(await outcomeOf(dialog)).toMatch(/did go through, so this one was not made.*Deposited 800/s);
    expect(await amountsOf(player)).toEqual([800]);
    await isClear(page);
    site.expectFailedRequests(/status of 422/);
  });

  test('Back or a reload during a slow reply leaves it unconfirmed, even if the reply then comes', async () => {
    const player = await world.livePlayer(0, 'Slow');
    const page = await openOffice(site, operator.token, `/players?find=${player.id}`);
    await page.getByRole('link', { name: 'Slow' }).click();
    const held = await holdReplies(page, '**/transfers');
    await confirm(await startJob(page, 'Transfer', { Chips: '1000' }));
    await held.done;
    await page.goBack();
    await sees(banner(page), 'Chips: 1,000');
    await Promise.all([
      page.waitForEvent('requestfinished', (sent) => sent.method() === 'POST'),
      held.release(),
    ]);
    await banner(page).getByRole('link').click();
    const next = await holdReplies(page, '**/transfers');
    await confirm(await startJob(page, 'Transfer', { Chips: '2000' }));
    await next.done;
    await page.reload();
    await page.unroute('**/transfers');

    expect(await doConfirmedJob(page, 'Transfer', { Chips: '1000' })).toContain('not paid again');
    expect(await sendAgain(page)).toMatch(/not paid again.*Deposited 2,000/s);
    await doConfirmedJob(page, 'Transfer', { Chips: '2000' });
    expect(await amountsOf(player)).toEqual([1000, 2000, 2000]);
  });

  test('a write that never arrives runs out of time, and stays through a refusal that says nothing of it', async () => {
    const { player, page } = await atPlayer(0, { untouched: true });
    const keys = [];
    await page.route('**/transfers', (route) => keys.push(route.request().headers()['idempotency-key']));
    await page.clock.install();
    const dialog = await startJob(page, 'Transfer', { Chips: '40' });
    await confirm(dialog);
    await eventually(async () => {
      await page.clock.runFor(5000);
      return dialog.getByText(IN_DOUBT).isVisible();
    });
    expect(new Set(keys)).toEqual(new Set([expect.stringMatching(/^[0-9a-f]{32}$/)]));
    await dismiss(dialog);
    await page.unroute('**/transfers');

    const reader = await operator.newKey(['read']);
    const asReader = (route) =>
      route.continue({ headers: { ...route.request().headers(), authorization: `Bearer ${reader.token}` } });
    await page.route('**/transfers', asReader, { times: 1 });
    await button(banner(page), 'Send again').click();
    await sees(dialog.getByRole('alert'), 'transfers');
    await dismiss(dialog);
    expect(await sendAgain(page)).toMatch(/had not gone through.*Deposited 40/s);
    expect(await amountsOf(player)).toEqual([40]);
    site.expectFailedRequests(/status of 403/);
  });

  test.each([
    [
      'its own dialog',
      async (page, dialog) =>
        button(dialog, 'Suspend')
          .click()
          .then(() => outcomeOf(dialog)),
    ],
    ['a new one', (page, dialog) => dismiss(dialog).then(() => doJob(page, 'Suspend'))],
  ])('a suspension that is sent again from %s is lifted by one Lift', async (_, again) => {
    const { player, page } = await atPlayer(0);
    expect(await again(page, await lose(page, 'Suspend'))).toContain('not done again');
    expect(await doJob(page, 'Lift')).toBe('The suspension is lifted.');
    expect((await player.read('/v1/players/me')).restrictions).toEqual([]);
  });

  test('a suspension that was lifted since is made anew, and a Lift tells of one that still holds', async () => {
    const { player, page } = await atPlayer(0);
    await dismiss(await lose(page, 'Suspend'));
    await doJob(page, 'Lift');
    expect(await doJob(page, 'Suspend')).toMatch(/^Suspended with no end\..*gone through too/s);
    await sees(region(page, 'Restrictions'), 'Suspended');
    const dialog = await startJob(page, 'Lift');
    await ok(operator.post(`/v1/players/${player.id}/restrictions`, { type: 'suspension' }));
    await button(dialog, 'Lift').click();
    expect(await outcomeOf(dialog)).toContain('still cannot play: Suspended with no end');
  });

  test('a new key is made once, and shown after a reload', async () => {
    const page = await openOffice(site, operator.token, '/keys');
    await lose(page, 'Make a key', { Name: 'Night desk', read: true });
    await page.reload();
    const [secret] = /bjk_\S+/.exec(await sendAgain(page));
    const { id } = await new Api(world.url, secret).read('/v1/keys/current');
    expect((await operator.all('/v1/keys')).filter(({ name }) => name === 'Night desk')).toMatchObject([
      { id },
    ]);
    expect(await page.evaluate(() => localStorage.length)).toBe(0);
  });

  test('once the service has forgotten its key it can only be discarded, after a question', async () => {
    const { page } = await atPlayer(0);
    await dismiss(await lose(page, 'Suspend'));
    await age(page, 24);
    await sees(banner(page), 'Too old to send again.');
    await button(banner(page), 'Discard').click();
    await button(banner(page), 'I have looked: discard it').click();
    await isClear(page);
  });
}
