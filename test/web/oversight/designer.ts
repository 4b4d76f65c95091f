import { eventually, ok, outcome } from '../../support/api.js';
import { axeViolations, button, sees } from '../../support/browser.js';
import {
  confirm,
  doConfirmedJob,
  doJob,
  expectUsable,
  HOSTILE,
  openOffice,
  outcomeOf,
  region,
  rowOf,
  startJob,
} from '../../support/office.js';
import { reference } from '../../support/reference.js';
import { fieldsOf } from './fields-of.js';

export function testDesigner(site, world) {
  let operator;
  beforeAll(() => {
    ({ operator } = world);
  });
  const asOperator = (path, options) => openOffice(site, operator.token, path, options);
  /** The amount in a text's first “about €1.23”, in cents. */
  const centsIn = (text) => 100 * Number(/about €([\d,]+\.\d\d)/.exec(text)[1].replaceAll(',', ''));

  test('the designer asks one question at a time, and shows only the answer to the last rules', async () => {
    const page = await asOperator('/design', { untouched: true });
    const edge = page.getByRole('status');
    const usual = reference('house-edge').ruleSets.find(({ id }) => id === 'base');
    await sees(edge, `House edge ${(-100 * usual.playerReturn.cdzMinus).toFixed(2)}%`);
    const fifteen = page.getByRole('group', { name: 'Best play: hard' }).getByRole('row', { name: /^15 / });
    expect(await fifteen.getByRole('cell').allInnerTexts()).toEqual('S S S S S H H H Rh H'.split(' '));
    expect(await axeViolations(page)).toEqual([]);

    const held = [];
    await page.route('**/analysis/strategy', (route) => held.push(route));
    await page.clock.install();
    await page.getByLabel('Blackjack pays').selectOption('6:5');
    await eventually(() => held.length === 1);
    for (const pays of ['7:5', '1:1', '2:1']) {
      await page.getByLabel('Blackjack pays').selectOption(pays);
      await page.clock.runFor(1000);
    }
    expect(held).toHaveLength(1);
    await held[0].continue();
    await eventually(() => held.length === 2);
    expect(await edge.innerText()).toBe('Working out the house edge…');
    expect(await region(page, 'Best play').count()).toBe(0);
    await held[1].continue();
    await sees(edge, /House edge −.*The player has the advantage/);
    expect(held.map((route) => route.request().postDataJSON().rules.blackjackPays)).toEqual(['6:5', '2:1']);

    const dialog = await startJob(page, 'Open the table', {
      'Table id': 'generous',
      'Live players': 'false',
    });
    await button(dialog, 'Continue').click();
    await sees(dialog, 'The player has the advantage');
  });

  test('designs a variant within its refusals, then pauses and retires it', async () => {
    // In real time, the designer does not ask for the odds of each game that it passes.
    const page = await asOperator('/tables', { untouched: true });
    await page.getByRole('link', { name: 'Design a table' }).click();
    const rule = (label) => page.getByLabel(new RegExp(`^${label}`));
    await rule('Perfect Pairs').check();
    await rule('Game').selectOption('switch');
    expect([await rule('Perfect Pairs').isChecked(), await rule('Perfect Pairs').isDisabled()]).toEqual([
      false,
      true,
    ]);
    await rule('Game').selectOption('spanish-21');
    expect(await page.locator('[name=surrender] option').allInnerTexts()).toEqual(['late', 'none']);
    await rule('Game').selectOption('double-exposure');
    expect(
      await page.locator('[name]:disabled').evaluateAll((all) => all.map(({ name }) => name).sort()),
    ).toEqual(['charlieCards', 'evenMoney', 'holeCard', 'insurance', 'maxDoubles', 'surrender']);
    await rule('Decks').selectOption('8');
    await sees(region(page, 'Best play'), 'The dealer’s total runs across');

    await page.getByLabel('Largest bet').fill('20,000');
    await page.getByLabel('Smallest bet').fill('200');
    const dialog = await startJob(page, 'Open the table', { 'Table id': 'open-hand', Name: HOSTILE });
    await confirm(dialog);
    expect(await outcomeOf(dialog)).toBe(`${HOSTILE} is open.`);
    expect(await operator.read('/v1/tables/open-hand')).toMatchObject({
      minBet: 200,
      maxBet: 20_000,
      sideBets: ['perfectPairs'],
      rules: {
        variant: 'double-exposure',
        decks: 8,
        blackjackPays: '1:1',
        doubleOn: '9-11',
        tieReturns: 'none',
      },
    });

    await page.getByRole('navigation', { name: 'Office' }).getByText('Tables').click();
    const row = rowOf(page, 'open-hand');
    const player = await world.signUp();
    const session = await player.open({ tableId: 'open-hand' });
    await doJob(row, 'Pause');
    expect(await outcome(player.bet(session))).toBe('409 table-paused');
    await doJob(row, 'Resume');
    await doJob(row, 'Rename', { Name: 'Open hand' });
    await doConfirmedJob(row, 'Retire');
    await sees(row, 'Retired');
    expect(await operator.read('/v1/tables/open-hand')).toMatchObject({ name: 'Open hand', paused: false });
    expect(await outcome(player.bet(session))).toBe('409 table-retired');
    expect(await axeViolations(page)).toEqual([]);
  });

  test('a table that can be beaten goes live only by a choice that names the risk', async () => {
    const page = await asOperator('/design');
    await page.getByLabel('Blackjack pays').selectOption('2:1');
    const dialog = await startJob(page, 'Open the table', { 'Table id': 'generous' });
    await button(dialog, 'Continue').click();
    await sees(
      dialog.getByRole('alert'),
      /the main bet gives the player an edge.*choose under “Live players”\.\s*$/,
    );
    expect(await axeViolations(page)).toEqual([]);
    await dialog.getByLabel('Live players').selectOption('false');
    await confirm(dialog);
    expect(await outcomeOf(dialog)).toBe('generous is open, for play chips only.');

    await page.getByRole('navigation', { name: 'Office' }).getByText('Tables').click();
    const row = rowOf(page, 'generous');
    const isLive = async () => (await operator.read('/v1/tables/generous')).live;
    await sees(row, 'Play chips only');
    await button(await startJob(row, 'Admit live players'), 'Continue').click();
    await sees(dialog, /A program could win about [\d,.]+ chips a round.* the main bet.*take that risk\?/);
    expect(await isLive()).toBe(false);
    await button(dialog, 'Yes, admit live players').click();
    await outcomeOf(dialog);
    expect(await isLive()).toBe(true);
    await doJob(row, 'Bar live players');
    expect(await isLive()).toBe(false);
  });

  test('a copy has every field that the API takes for a table', async () => {
    const terms = {
      name: 'Like no other',
      currency: 'EUR',
      brand: 'lucky',
      rules: { decks: 2, dealerHitsSoft17: true, maxHands: 2, surrender: 'none' },
      minBet: 250,
      maxBet: 12_550,
      betStep: 50,
      seats: 3,
      sideBets: ['luckyLucky', 'perfectPairs'],
      maxSideBet: 750,
      advice: false,
      betSeconds: 1200,
      turnSeconds: 45,
      live: false,
    };
    expect([...Object.keys(terms), 'id', 'reason'].sort()).toEqual(fieldsOf('CreateTable'));
    const original = await operator.table({ id: 'original', ...terms });

    const page = await asOperator('/tables');
    await sees(rowOf(page, 'original'), '€2.50 to €125.50');
    await rowOf(page, 'original').getByRole('link', { name: 'Classic' }).click();
    await doConfirmedJob(page, 'Open the table', { 'Table id': 'copy' });
    expect(await operator.read('/v1/tables/copy')).toEqual({
      ...original,
      id: 'copy',
      createdAt: expect.any(String),
    });
  });

  test('a copy keeps hints on a deep shoe, and deepening a shoe turns them off', async () => {
    const { id } = await operator.table({ rules: { decks: 1, penetrationPercent: 50 }, advice: true });
    const page = await asOperator(`/design?like=${id}`, { untouched: true });
    await page.route('**/analysis/exposure', () => {});
    const hints = page.getByLabel('Give hints');
    expect(await hints.isChecked()).toBe(true);
    await page.goto(`${world.url}/#/office/design`);
    await page.getByText('It starts as a copy').waitFor({ state: 'detached' });
    expect(await hints.isChecked()).toBe(true);
    await page.getByLabel(/^Shuffle/).selectOption('75');
    expect(await hints.isChecked()).toBe(false);
  });

  test('takes limits as money, says what is wrong in its own words, and keeps the draft over a reload', async () => {
    const page = await asOperator('/design?decks=many&variant=poker');
    await page.getByLabel('Currency').selectOption('EUR');
    expect(await page.getByLabel('Largest bet (EUR)').inputValue()).toBe('500.00');
    for (const [typed, fault] of [
      ['600', 'Smallest bet must not be above “Largest bet” (€500.00).'],
      ['1.05', 'Smallest bet must be a multiple of “Bet step” (€0.10), not €1.05.'],
      ['', 'Smallest bet must be more than 0.'],
      ['lots', /^Smallest bet: .*12\.50/],
    ]) {
      await page.getByLabel('Smallest bet').fill(typed);
      await sees(page.getByRole('alert'), fault);
      expect(await button(page, 'Open the table').count()).toBe(0);
    }
    await page.getByLabel('Smallest bet').fill('€12.50');
    await page.getByLabel('Largest bet').fill('20,000,000');
    await sees(region(page, 'Exposure'), 'Largest bet must be from €0.01 to €10,000,000.00');
    await page.getByLabel('Largest bet').fill('1,000');
    await page.getByLabel('Brand').fill(' Lucky');
    await page.getByLabel(/^Decks/).selectOption('8');
    await page.getByLabel('21+3').check();
    await page.getByLabel('Give hints').uncheck();

    await page.reload();
    await sees(region(page, 'Exposure'), 'No method that we try beats it.');
    await doConfirmedJob(page, 'Open the table', { 'Table id': 'reloaded' });
    expect(await operator.read('/v1/tables/reloaded')).toMatchObject({
      currency: 'EUR',
      brand: 'lucky',
      minBet: 1250,
      maxBet: 100_000,
      rules: { decks: 8, variant: 'classic' },
      sideBets: ['twentyOnePlusThree'],
      advice: false,
      live: true,
    });
    site.expectFailedRequests(/status of 400/);
  });

  test('shows the exposure of the terms on the page and of no others, and outwaits a busy service', async () => {
    const page = await asOperator('/design?currency=EUR&blackjackPays=2:1&seats=1');
    const panel = region(page, 'Exposure');
    const shownWin = async () => centsIn(await panel.getByText('It can be beaten').innerText());
    // One seat stakes the most, at the player's edge.
    const { houseEdge } = await ok(
      operator.post('/v1/analysis/house-edge', { rules: { blackjackPays: '2:1' } }),
    );
    expect((await shownWin()) / (-houseEdge * 50_000)).toBeCloseTo(1, 1);
    for (const text of ['The rules themselves', 'lower bound']) await sees(panel, text);
    await expectUsable(page);

    const held = [];
    await page.route('**/analysis/exposure', (route) => held.push(route));
    await page.getByLabel('Largest bet').fill('1000');
    await eventually(() => held.length === 1);
    await page.getByLabel('Largest bet').fill('2000');
    await page.getByLabel('Largest bet').fill('4000');
    await held[0].continue();
    await eventually(() => held.length === 2);
    expect(held.map((route) => route.request().postDataJSON().maxBet)).toEqual([100_000, 400_000]);
    expect(await page.getByText('It can be beaten').count()).toBe(0);

    const refuse = (route) =>
      route.fulfill({
        status: 503,
        contentType: 'application/problem+json',
        json: { status: 503, code: 'unavailable', detail: 'Too much analysis is queued. Try again soon.' },
      });
    await page.route('**/analysis/exposure', refuse);
    await refuse(held[1]);
    await sees(panel, 'The service is busy.');
    await page.unrouteAll();
    expect((await shownWin()) / (-houseEdge * 400_000)).toBeCloseTo(1, 1);
    site.expectFailedRequests(/status of 503/);
  });

  test('shows the exposure of a table that exists, to a key with only the scope tables', async () => {
    const terms = { name: 'Open purse', currency: 'EUR', seats: 1, rules: { blackjackPays: '2:1' } };
    const { id } = await operator.table(terms);
    const { winPerRound } = await operator.read(`/v1/tables/${id}/exposure`);
    const page = await openOffice(site, (await operator.newKey(['tables'])).token, '/tables');
    await rowOf(page, id).waitFor();
    await expectUsable(page);
    await page.getByRole('link', { name: 'Exposure of Open purse' }).click();
    expect(centsIn(await page.getByText('It can be beaten').innerText()) / winPerRound).toBeCloseTo(1, 1);
    await expectUsable(page);
  });
}
