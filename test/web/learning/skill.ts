import { button, sees } from '../../support/browser.js';
import { region } from '../../support/office.js';
import { euroPlayer, expectUsable, factOf, PHONE } from './pages.js';

export function testSkill(site, world) {
  let player;
  beforeAll(async () => {
    player = await world.signUp();
    const session = await player.open();
    // Each stakes 1,000. By any chart, 11 doubles against a 6, aces split, 20 stands, and nobody insures.
    await player.deal(session, '6S 6D 5H TC 2C', 'stand');
    await player.deal(session, '7S 6D 4H TC 2C', 'stand');
    await player.deal(session, 'AS 8D AH TC', 'stand');
    await player.deal(session, 'KS AD QH 7C', 'insurance stand');
  });

  test('is found from the lobby, adds up the play, and puts the mistakes in words', async () => {
    const page = await site.openAs(player.token, '/');
    await page.getByRole('link', { name: 'Your skill' }).click();
    await sees(page, '20.0% of your decisions were the best.');
    const facts = await Promise.all(
      ['Rounds', 'Decisions', 'Mistakes', 'Actual net'].map((name) => factOf(page, name)),
    );
    expect(facts).toEqual(['4', '5', '4', '−2,500']);
    const { cost, expectedNet } = await player.read('/v1/players/me/skill');
    expect(await factOf(page, 'Cost of mistakes')).toBe(Math.round(cost).toLocaleString('en'));
    expect(await factOf(page, 'Expected net')).toBe(`−${Math.round(-expectedNet).toLocaleString('en')}`);
    expect(await region(page, 'Your commonest mistakes').getByRole('listitem').allTextContents()).toEqual([
      expect.stringMatching(
        /^You had hard 11 against a 6\. You chose “Stand”, and “Double” was best\. 2 times/,
      ),
      expect.stringMatching(/^You had a pair of aces against an 8\. .* “Split” was best\. Once/),
      expect.stringMatching(/^You had any hand against an ace\. .* “No insurance” was best\. Once/),
    ]);
    await expectUsable(page);
    await page.getByRole('link', { name: 'Replay the rounds with a mistake' }).click();
    await page.waitForURL('**/#/history?mistake=true');
    await page.locator('a[href^="#/history/"]').nth(3).waitFor();
  });

  test('takes a period, keeps it over a reload, and explains one that is empty or backwards', async () => {
    const page = await site.openAs(player.token, '/#/skill', PHONE);
    await page.getByLabel('Period').selectOption('Choose the days');
    await page.getByLabel('First day').fill('2020-02-01');
    await page.getByLabel('Last day').fill('2020-01-31');
    await button(page, 'Show').click();
    await sees(page.getByRole('alert'), 'The last day comes before the first.');
    await page.getByLabel('Last day').fill('2020-02-01');
    await button(page, 'Show').click();
    await page.reload();
    await sees(page, 'There are no rounds to review in this period.');
    await expectUsable(page);
    await page.getByLabel('Last day').fill((await world.now()).slice(0, 10));
    await button(page, 'Show').click();
    await sees(page, 'You had hard 11');
  });

  test('says that it is at work, outwaits a busy service and explains too long a period, in Spanish', async () => {
    const page = await site.openAs(player.token, '/#/account', { ...PHONE, locale: 'es-ES' });
    const refusal = (status, code) => (route) =>
      route.fulfill({ status, json: { status, code, detail: code } });
    const refuse = refusal(503, 'unavailable');
    await page.route('**/skill?*', refuse);
    await page.goto(`${world.url}/#/skill`);
    await sees(page, 'Revisando tus rondas.');
    await sees(page, 'demasiado ocupado');
    await page.unroute('**/skill?*', refuse);
    await sees(page, 'Tenías pareja de ases contra un 8.');
    await expectUsable(page);

    await page.route('**/skill', refusal(400, 'invalid-request'));
    await page.getByLabel('Periodo').selectOption('Desde siempre');
    await sees(page.getByRole('alert'), 'demasiadas rondas para un informe');
    site.expectFailedRequests(/status of (503|400)/);
  });

  test('explains rounds that cannot be reviewed yet, and then gives them as money', async () => {
    const rules = { penetrationPercent: 75 };
    const table = await world.operator.table({ currency: 'EUR', advice: false, rules });
    const customer = await euroPlayer(world, 10_000);
    const session = await customer.open({ tableId: table.id });
    const { net } = (await customer.play(session)).round.seats[0];
    const page = await site.openAs(customer.token, '/#/skill');
    await sees(page, 'There are no rounds to review');
    await sees(page, 'a round is reviewed only once its shoe has been shuffled or its game has ended');
    await customer.delete(`/v1/sessions/${session.id}`);
    await page.reload();
    expect(await factOf(page, 'Actual net')).toBe(
      { '-1000': '−€10.00', 0: '€0.00', 1000: '+€10.00', 1500: '+€15.00' }[net],
    );
  });
}
