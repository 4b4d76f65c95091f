import { randomUUID } from 'node:crypto';
import { ok } from '../../support/api.js';
import { axeViolations, button, sees } from '../../support/browser.js';
import { EIGHTS } from '../../support/hands.js';
import { playSittingOut } from '../../support/sitting-out.js';

export function testReplay(site, world) {
  let player, honest, guest, shared;

  beforeAll(async () => {
    player = await world.signUp();
    const session = await player.open();
    do honest = (await player.play(session, { clientSeed: 'mine' })).round;
    while (honest.seats[0].payout === 0);
    ({ guest, rounds: shared } = await playSittingOut(world));
  });

  const open = (by, path) => site.openAs(by.token, `/#/history${path}`);
  const checksMarked = (page, label) =>
    page.locator(`.checks li:has([aria-label="${label}"]) strong`).allTextContents();

  async function verified(page, verdict) {
    await site.verify(page);
    await sees(page, verdict);
    return { failed: await checksMarked(page, 'Fails'), unchecked: await checksMarked(page, 'Not checked') };
  }

  test('a link that leads nowhere does not offer to try again', async () => {
    const page = await open(player, `/${randomUUID()}`);
    await sees(page, 'There is nothing at this link');
    expect(await button(page, 'Try again').count()).toBe(0);
    site.expectFailedRequests(/status of 404/);
  });

  test("Verify's answer comes into view on a phone", async () => {
    const viewport = { width: 360, height: 640 };
    const page = await site.openAs(player.token, `/#/history/${honest.id}`, { viewport });
    await button(page, 'Verify').evaluate((verify) => verify.scrollIntoView({ block: 'end' }));
    await site.verify(page);
    const verdict = await page.getByText(/^Verified/).boundingBox();
    expect(verdict.y + verdict.height).toBeLessThan((await page.locator('.stepper').boundingBox()).y);
  });

  /** The service's own reply, edited on its way to the page. */
  const editReply = (page, url, edit) =>
    page.route(url, async (route) => route.fulfill({ body: edit(await (await route.fetch()).text()) }));

  test.each([
    [
      'ledger',
      /\/ledger/,
      (text) => text.replace(/("payout","amount":)(\d+)/, (_, key, paid) => key + (paid - 1)),
    ],
    ['journal', /\/proof/, (text) => text.replace(/^\S{43}=$/m, `${'A'.repeat(43)}=`)],
    ['signature', /\/proof/, (text) => text.replace(/\S{20}(\S{4})\n$/, `${'A'.repeat(20)}$1\n`)],
  ])('Verify fails a round whose %s is wrong', async (check, url, edit) => {
    const page = await open(player, `/${honest.id}`);
    await editReply(page, url, edit);
    expect(await verified(page, 'Failed: this round does not hold.')).toEqual({
      failed: [check],
      unchecked: [],
    });
  });

  test('before the round is sealed, Verify says that the journal was not checked', async () => {
    const [code, status, why] = ['not-sealed', 409, 'not sealed into the journal yet'];
    const page = await open(player, `/${honest.id}`);
    await page.route(/\/proof/, (route) => route.fulfill({ status, json: { code, status, detail: '' } }));
    expect(await verified(page, /Partly checked.*Not checked: journal\./)).toEqual({
      failed: [],
      unchecked: ['journal'],
    });
    await sees(page, why);
    site.expectFailedRequests(new RegExp(status));
  });

  test('without WebCrypto, as on plain http, Verify says that the signature was not checked', async () => {
    const page = await open(player, `/${honest.id}`);
    await page.evaluate(() => delete Crypto.prototype.subtle);
    expect(await verified(page, 'only on a page served over https')).toEqual({
      failed: [],
      unchecked: ['signature'],
    });
  });

  test("at a shared table a player sees its own seat and results, and only an auditor checks everyone's ledger", async () => {
    const page = await open(guest, `/${shared[4].id}`);
    await sees(page, 'You played seat 2.');
    expect(await page.locator('.seat.mine .caption').allTextContents()).toEqual(['You (2)']);
    expect(await verified(page, 'Verified:')).toEqual({ failed: [], unchecked: [] });
    await sees(page, 'Other players’ ledger entries are for them and an auditor to check.');
    expect(await axeViolations(page)).toEqual([]);

    await page.getByRole('link', { name: 'All rounds of this game' }).click();
    await sees(page, 'You sat out');
    const nets = await page.locator('tbody td:last-child').allTextContents();
    const netIn = (round) => round.seats.find(({ playerId }) => playerId === guest.id).net;
    expect(nets.map((text) => text && Number(text.replace('−', '-').replace(',', '')))).toEqual([
      netIn(shared[4]),
      '',
      netIn(shared[2]),
      '',
      '',
    ]);

    const auditor = await site.signIn('Auditor’s key', world.auditor.token, `/#/history/${shared[4].id}`);
    await sees(auditor, 'Host played seat 1. Guest played seat 2.');
    expect(await verified(auditor, 'Verified:')).toEqual({ failed: [], unchecked: [] });
  });

  test("a latecomer's own export passes, and fails for anyone who does not say whose it is", async () => {
    const file = {
      name: 'mine.ndjson',
      mimeType: 'text/plain',
      buffer: Buffer.from((await guest.get('/v1/rounds/export')).text),
    };
    const page = await open(guest, '');
    await page.getByLabel('Drop an NDJSON export').setInputFiles(file);
    await sees(page, 'mine.ndjson passes verification.');
    await sees(page, 'the player sat out round 4');

    const stranger = await site.open('/#/history');
    await stranger.getByLabel('Drop an NDJSON export').setInputFiles(file);
    await sees(stranger, 'mine.ndjson fails verification.');
    await sees(stranger, 'An export of one day, or of any period, lacks the first links');
    await stranger.getByLabel('that player’s id').fill(guest.id);
    await stranger.keyboard.press('Enter');
    await sees(stranger, 'does not show that no round was removed');
    const ledger = Buffer.from((await guest.get('/v1/ledger/export')).text);
    await stranger.getByLabel('ledger for the same period').setInputFiles({ ...file, buffer: ledger });
    await sees(stranger, 'mine.ndjson passes verification.');
  });

  test('each step of a split names and marks its hand, and each decision is graded', async () => {
    const { round } = await player.deal(await player.open(), EIGHTS, 'split stand stand');
    const { decisions } = await player.read(`/v1/rounds/${round.id}/review`);
    const page = await open(player, `/${round.id}`);
    const stepper = page.locator('.stepper');
    await page.getByRole('slider').fill(`${decisions[0].sequence}`);
    await sees(stepper, /Seat 1 splits.*Best play\./);
    await page.getByRole('slider').fill(`${decisions[2].sequence}`);
    await sees(stepper, 'Seat 1 stands (hand 2).');
    expect(await page.locator('.hand[aria-current=true]').getAttribute('aria-label')).toBe('Seat 1, hand 2');
  });

  test('a decision that the table made says why', async () => {
    const session = await player.open();
    const { round } = await player.deal(session, 'TS 9D KH 8C');
    await ok(world.operator.delete(`/v1/sessions/${session.id}?finish=true`));
    const page = await open(player, `/${round.id}`);
    await page.getByRole('slider').fill('6');
    await sees(page.locator('.stepper'), 'Seat 1 stands automatically. Staff stepped in.');
  });

  test('a mistake shows the better play and what it cost', async () => {
    const { round } = await player.deal(await player.open(), '5S 6D 6H TC TD', 'stand');
    const [{ sequence, cost }] = (await player.read(`/v1/rounds/${round.id}/review`)).decisions;
    const page = await open(player, `/${round.id}`);
    await page.getByRole('slider').fill(`${sequence}`);
    const chips = `${Math.round(cost * 10) / 10} chips`;
    await sees(page.locator('.stepper'), `Best was Double: this gave up ${chips} on average.`);
    await sees(page, `Your play gave up ${chips} on average, in 1 of 1 decision.`);
  });

  test('a live shoe at a table with no advice is not graded, and the page says why', async () => {
    const live = await world.livePlayer();
    const table = await world.operator.table({ advice: false, rules: { penetrationPercent: 75 } });
    const { round } = await live.play(await live.open({ tableId: table.id }));
    await sees(await open(live, `/${round.id}`), 'decisions are graded once the shoe is retired');
    site.expectFailedRequests(/403/);
  });

  test('Verify takes up the seed of a shoe that was retired after the page was opened', async () => {
    const live = await world.livePlayer();
    const table = await world.operator.table({ rules: { penetrationPercent: 75 } });
    const session = await live.open({ tableId: table.id });
    const { round } = await live.play(session);
    const [waiting, later] = [await open(live, `/${round.id}`), await open(live, `/${round.id}`)];
    await sees(later, 'decisions are graded once the shoe is retired');
    await verified(waiting, 'Pending:');
    await ok(live.delete(`/v1/sessions/${session.id}`));

    await sees(waiting, 'Verified:');
    expect(await verified(later, 'Verified:')).toEqual({ failed: [], unchecked: [] });
    await sees(later, (await live.read(`/v1/rounds/${round.id}`)).shoe.serverSeed);
    await sees(later, /Your play|no decision to grade/);
    site.expectFailedRequests(/403/);
  });

  test('an event on a later day than the bet has its date', async () => {
    const session = await player.open();
    await player.deal(session, 'TS 9D KH 8C');
    await world.passTime(86_400 - (Date.parse(await world.now()) % 86_400_000) / 1000 + 1);
    const { round } = await ok(player.act(session, 'stand'));
    const page = await open(player, `/${round.id}`);
    await sees(page, 'Events from');
    const times = await page.locator('.events time').allTextContents();
    expect([times[0], times.at(-1)]).toEqual([
      round.startedAt.slice(11, 19),
      `${round.settledAt.slice(0, 10)} ${round.settledAt.slice(11, 19)}`,
    ]);
  });

  test.each([
    [360, 640],
    [640, 360],
  ])('at %i by %i, Next stays in one place, and each step shows the seat in play', async (width, height) => {
    const { round } = await player.play(await player.open(), { bets: Array(7).fill({ amount: 100 }) });
    const page = await site.openAs(player.token, `/#/history/${round.id}`, { viewport: { width, height } });
    await button(page, 'Start').click();
    const next = await button(page, 'Next').boundingBox();
    expect(next.y + next.height).toBeLessThan(height);

    for (const { sequence, type, seat } of round.events.slice(1)) {
      await page.mouse.click(next.x + next.width / 2, next.y + next.height / 2);
      await sees(page, `Step ${sequence} of`);
      expect(await button(page, 'Next').boundingBox()).toEqual(next);
      if (type === 'bet') continue;
      const inPlay = page.getByRole('group', { name: seat ? `Seat ${seat}, hand` : 'Dealer', exact: true });
      const [box, stepper] = [await inPlay.boundingBox(), await page.locator('.stepper').boundingBox()];
      expect([sequence, box.y >= 0, box.y + box.height <= stepper.y]).toEqual([sequence, true, true]);
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  });
}
