import { readFileSync } from 'node:fs';
import { ok } from '../../support/api.js';
import { axeViolations, button, sees } from '../../support/browser.js';
import { EIGHTS, WINNING } from '../../support/hands.js';

export function testSearch(site, world) {
  let ann, annsRound, split, switched, bonus, busy, busySession, oldest;

  beforeAll(async () => {
    const { id } = await ok(world.operator.post('/v1/players', { name: 'Ann Lee', externalId: 'acct-7' }));
    ann = await world.operator.newToken({ id, url: world.url });
    await ok(world.operator.transfer(ann, 'deposit', 5000));
    annsRound = (await ann.play(await ann.open())).round;
    const joanna = await world.signUp('Joanna');
    const deal = async (tableId, ...round) =>
      (await joanna.deal(await joanna.open({ tableId }), ...round)).round;
    split = await deal('classic', EIGHTS, 'split stand stand');
    switched = await deal('switch', 'KS 5H 9D 6S QH 9C', 'switch stand stand');
    bonus = await deal('spanish-21', '6S 9D 7H 9C 8D', 'hit');
    busy = await world.signUp('Busy');
    busySession = await busy.open();
    oldest = (await busy.deal(busySession, WINNING, 'stand')).round;
    for (let more = 0; more < 19; more++) await busy.deal(busySession, WINNING, 'stand');
  });

  const asAuditor = (query = '') => site.openAsStaff(world.auditor.token, `/#/history${query}`);
  const linkTo = (page, { id }) => page.locator(`a[href="#/history/${id}"]`);
  const rowOf = (page, round) => page.getByRole('row').filter({ has: linkTo(page, round) });
  const listsOnly = (page, { id }) =>
    page.waitForFunction(
      (id) => [...document.querySelectorAll('.time a')].map((a) => a.id).join() === id,
      id,
    );

  async function search(page, fields) {
    for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).fill(value);
    await button(page, 'Filter').click();
  }

  test('an external id and a rough time find the round, and the list names its player', async () => {
    const page = await asAuditor();
    const minute = (offset) => new Date(Date.parse(annsRound.settledAt) + offset * 60_000).toISOString();
    const during = (from, through) => ({
      'First day': from.slice(0, 10),
      'From the time': from.slice(11, 16),
      'Last day': through.slice(0, 10),
      'To the time': through.slice(11, 16),
    });
    await search(page, { 'Player: name': ' acct-7 ', ...during(minute(0), minute(0)) });
    await listsOnly(page, annsRound);
    expect(await rowOf(page, annsRound).textContent()).toContain('Ann Lee acct-7');
    expect(await axeViolations(page)).toEqual([]);

    await search(page, during(minute(-9), minute(-1)));
    await sees(page, 'No rounds match.');
    await search(page, during(minute(0), minute(-1)));
    await sees(page, 'The period ends before it begins.');
  });

  test('a name that several players have offers them, and one that nobody has says so', async () => {
    const page = await asAuditor('?player=nobody');
    await sees(page, 'No player has the name, external id or id “nobody”.');
    await search(page, { 'Player: name': 'ANN' });
    await page.getByRole('link', { name: 'Joanna' }).waitFor();
    await page.getByRole('link', { name: 'Ann Lee' }).click();
    await listsOnly(page, annsRound);
    await search(page, { 'Player: name': ann.id });
    await page.waitForURL(/player=/);
    await listsOnly(page, annsRound);
  });

  test('a receipt lists its round, and an id opens it', async () => {
    const page = await asAuditor();
    await search(page, { 'Round id or receipt': split.hash.slice(1) });
    await sees(page, 'That is neither a round’s id');
    await search(page, { 'Round id or receipt': split.hash.toUpperCase() });
    await listsOnly(page, split);
    await search(page, { 'Round id or receipt': annsRound.id });
    await sees(page, 'Ann Lee played seat 1.');
  });

  test("splits and the variants' decisions and outcomes can be found, and are named", async () => {
    const page = await asAuditor();
    for (const [decision, outcome, round, text] of [
      ['Split', 'Any', split, '· Split'],
      ['Switch', 'Any', switched, 'Win (20), Lose (11) · Switch'],
      ['Any', 'Bonus', bonus, 'Bonus (Mixed 6-7-8)'],
    ]) {
      await page.getByLabel('Decision').selectOption({ label: decision });
      await page.getByLabel('Outcome').selectOption({ label: outcome });
      await button(page, 'Filter').click();
      await listsOnly(page, round);
      expect(await rowOf(page, round).textContent()).toContain(text);
    }
  });

  test('Back returns to the place in the list, and Filter reads the list again', async () => {
    const page = await asAuditor(`?sessionId=${busySession.id}`);
    await button(page, 'Show older rounds').click();
    await linkTo(page, oldest).click();
    await sees(page, 'Step 9 of 9.');
    const { round: later } = await busy.deal(busySession, WINNING, 'stand');
    await page.goBack();
    await page.locator(`[id="${oldest.id}"]:focus`).waitFor();
    const { y } = await linkTo(page, oldest).boundingBox();
    expect([y > 0, y < page.viewportSize().height]).toEqual([true, true]);

    await button(page, 'Filter').click();
    await linkTo(page, later).waitFor();
  });

  test('with any chips, the books and the exports are of one kind, which names the files', async () => {
    const page = await asAuditor('?from=2020-01-01&fromTime=09:30');
    const download = async (name) => {
      const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
      const lines = readFileSync(await file.path(), 'utf8')
        .trim()
        .split('\n');
      return { name: file.suggestedFilename(), lines: lines.map((line) => JSON.parse(line)) };
    };
    await page.getByRole('radio', { name: 'play chips' }).check();
    await sees(page, 'Reconciliation of play chips');
    const play = await download('Rounds as NDJSON');
    expect(new Set(play.lines.map(({ sandbox }) => sandbox))).toEqual(new Set([true]));
    expect(play.name).toMatch(/^rounds_play_from-2020-01-01T0930_until-20[\dT-]+\.ndjson$/);

    await page.getByRole('radio', { name: 'live chips' }).check();
    await sees(page, 'Reconciliation of live chips');
    expect((await download('Rounds as NDJSON')).lines).toMatchObject([{ id: annsRound.id }]);
    const ledger = await download('Ledger as NDJSON');
    expect(new Set(ledger.lines.map(({ playerId }) => playerId))).toEqual(new Set([ann.id]));
    expect(ledger.name).toMatch(/^ledger_live_/);
  });

  test('the books open on live chips after a round of play chips, and a choice outlasts Filter and a reload', async () => {
    const page = await asAuditor();
    await sees(page, 'Reconciliation of live chips');
    expect(await page.getByRole('row').nth(1).textContent()).toContain('play chips');
    for (const [kind, books, day] of [
      ['play chips', 'sandbox', '2020-01-01'],
      ['live chips', 'live', '2020-01-02'],
    ]) {
      await page.getByRole('radio', { name: kind }).check();
      await page.waitForURL(new RegExp(`books=${books}`));
      await search(page, { 'Player: name': 'Busy', 'First day': day });
      await page.waitForURL(new RegExp(`${day}.*books=${books}`));
      await page.reload();
      await sees(page, `Reconciliation of ${kind}`);
    }
    await sees(await asAuditor(`?playerId=${busy.id}`), 'Reconciliation of play chips');
    expect(await rowOf(await asAuditor(`?playerId=${ann.id}`), annsRound).textContent()).toContain(
      'live chips',
    );
  });

  test('a link to the rounds with a mistake lists them, shows in the form, and leaves the exports working', async () => {
    const player = await world.signUp();
    const session = await player.open();
    const { round: stoodOn11 } = await player.deal(session, '5S 6D 6H TC TD', 'stand');
    const { round: stoodOn20 } = await player.deal(session, 'TS 9D KH 8C', 'stand');
    const page = await site.openAs(player.token, '/#/history?mistake=true');
    await listsOnly(page, stoodOn11);
    expect(await page.getByLabel('Mistakes').inputValue()).toBe('true');
    await sees(page, 'Rounds follow every filter but that for mistakes');
    await Promise.all([page.waitForEvent('download'), button(page, 'Rounds as CSV').click()]);
    await page.getByLabel('Mistakes').selectOption('None');
    await button(page, 'Filter').click();
    await listsOnly(page, stoodOn20);
  });

  test.each([
    ['outcome=jackpot', 'This link has a filter that does not exist.'],
    ['playerId=7', 'This link has a filter that does not exist.'],
    ['from=yesterday', 'That is no period that can be searched.'],
  ])("a link with %s is refused without the API's field names", async (query, words) => {
    await sees(await asAuditor(`?${query}`), words);
    site.expectFailedRequests(/400/);
  });

  test('an export that breaks off is told as a lost connection', async () => {
    const page = await asAuditor();
    await page.evaluate(() => {
      Response.prototype.blob = () => Promise.reject(new TypeError('Failed to fetch'));
    });
    await button(page, 'Rounds as CSV').click();
    await sees(page.getByRole('alert'), 'The service cannot be reached.');
  });

  test('an empty period and a future one are not said to balance', async () => {
    const page = await asAuditor('?from=2020-01-01&through=2020-01-01');
    await sees(page, 'Nothing to reconcile: no chips moved in this period.');
    await search(page, { 'First day': '2999-01-01', 'Last day': '2999-01-01' });
    await sees(page, 'This period has not begun');
    expect(await page.getByText('The books balance').count()).toBe(0);
  });
}
