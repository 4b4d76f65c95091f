import { button, loseReplies, sees } from '../../support/browser.js';
import {
  confirm,
  dismiss,
  doConfirmedJob,
  expectUsable,
  HOSTILE,
  openOffice,
  outcomeOf,
  region,
  rowOf,
  startJob,
} from '../../support/office.js';
import { enter, HOUR, netOf, prizesByRule, tournamentsOf } from '../../support/tournaments.js';
import { cellsOf, euros, playerInEuros } from './euros.js';
import { fieldsOf } from './fields-of.js';

export function testTournaments(site, world) {
  const { create, end, inSeconds } = tournamentsOf(world);
  const asOperator = (path) => openOffice(site, world.operator.token, path);
  const minuteIn = async (seconds) => (await inSeconds(seconds)).slice(0, 16);
  const named = async (name) =>
    (await world.operator.all('/v1/tournaments')).filter((each) => each.name === name);

  test('creates one with every term, in money, and names what is wrong', async () => {
    const [first, second] = [
      await playerInEuros(world, 'First', { brand: 'cup' }),
      await playerInEuros(world, 'Second', { brand: 'cup', externalId: 'guest 2' }),
    ];
    const [startsAt, endsAt] = [await minuteIn(HOUR), await minuteIn(2 * HOUR)];
    const page = await asOperator('/tournaments');
    const dialog = await startJob(page, 'Create a tournament', {
      Name: HOSTILE,
      Rounds: '12',
      'Starting chips': '25,000',
      Starts: endsAt,
      Ends: startsAt,
      Brand: 'cup',
      'Entry fee': '12.50',
      'Added prize': '€1,000',
      'Prize shares': '60, 30',
      'Most entrants': '40',
      Invitations: `${first.id}\nnobody\n`,
    });
    await dialog.getByLabel(/^Table/).selectOption('classic');
    await dialog.getByLabel('Fees and prizes in').selectOption('EUR');
    await expectUsable(page);
    const isRefused = async (text) => {
      await button(dialog, 'Continue').click();
      await sees(dialog.getByRole('alert'), text);
    };
    await isRefused('The tournament must end after it starts.');
    await dialog.getByLabel(/^Starts/).fill(startsAt);
    await dialog.getByLabel(/^Ends/).fill(endsAt);
    await isRefused('Prize shares must add up to 100, not 90.');
    await dialog.getByLabel('Prize shares').fill('62.5% / 37.5%');
    await isRefused('No player has the id or external id “nobody”.');
    await dialog.getByLabel('Invitations').fill((await world.signUp('Guest')).id);
    await isRefused(/^Guest .* has other chips or another brand/);
    await dialog.getByLabel('Invitations').fill(`${first.id}, guest 2`);
    await button(dialog, 'Continue').click();
    await sees(dialog, 'Entry costs €12.50, and the house adds €1,000.00.');
    await button(dialog, /^Yes/).click();
    expect(await outcomeOf(dialog)).toBe(`${HOSTILE} is open for entries.`);

    const terms = {
      name: HOSTILE,
      tableId: 'classic',
      startsAt: `${startsAt}:00.000Z`,
      endsAt: `${endsAt}:00.000Z`,
      rounds: 12,
      startingChips: 25_000,
      entryFee: 1250,
      addedPrize: 100_000,
      prizePercents: [62.5, 37.5],
      sandbox: false,
      currency: 'EUR',
      brand: 'cup',
      maxEntrants: 40,
      invited: [first.id, second.id],
    };
    expect([...Object.keys(terms), 'reason'].sort()).toEqual(fieldsOf('CreateTournament'));
    const made = await named(HOSTILE);
    expect(made).toMatchObject([terms]);
    expect(await world.operator.all(`/v1/operator-log?subjectId=${made[0].id}`)).toMatchObject([
      { reason: 'Ticket 7' },
    ]);
    for (const text of ['Scheduled', '€12.50', '€1,000.00']) await sees(rowOf(page, HOSTILE), text);
    await expectUsable(page);
    site.expectFailedRequests(/status of 404/);
  });

  test('one whose reply is lost is made once', async () => {
    const page = await asOperator('/tournaments');
    const dialog = await startJob(page, 'Create a tournament', {
      Name: 'Unheard',
      Ends: await minuteIn(HOUR),
      'Entry fee': '5',
    });
    await dialog.getByLabel(/^Table/).selectOption('classic');
    await dialog.getByLabel('Fees and prizes in').selectOption('EUR');
    const restore = await loseReplies(page, '**/v1/tournaments');
    await confirm(dialog);
    await sees(dialog, 'may or may not have been done');
    await dismiss(dialog);
    await restore();
    await page.reload();
    await sees(region(page, 'Not confirmed'), 'Entry fee: €5.00');
    await button(page, /^Send again/).click();
    expect(await outcomeOf(dialog)).toContain('Unheard is open for entries.');
    expect(await named('Unheard')).toHaveLength(1);
    site.expectFailedRequests(/ERR_FAILED/);
  });

  test('cancels one before the first bet, if the key may', async () => {
    const [tournament, player] = [await create({ name: 'Called off' }), await world.livePlayer(1000)];
    await enter(player, tournament);
    for (const scopes of [
      ['read', 'tables'],
      ['read', 'transfers'],
    ]) {
      const page = await openOffice(site, (await world.operator.newKey(scopes)).token, '/tournaments');
      await rowOf(page, 'Called off').getByText('Classic').waitFor();
      expect(await button(page, 'Create a tournament').count()).toBe(0);
      await page.getByRole('link', { name: 'Called off' }).click();
      await sees(region(page, 'Terms'), 'Running');
      expect(await button(page, 'Cancel the tournament').count()).toBe(0);
      await site.putTabsAway();
    }
    const page = await asOperator(`/tournament?id=${tournament.id}`);
    expect(await doConfirmedJob(page, 'Cancel the tournament')).toContain('every fee is refunded');
    await sees(region(page, 'Terms'), 'Cancelled');
    expect(await player.balance()).toBe(1000);
    await page.goto(`${world.url}/#/office/tournaments?status=cancelled`);
    expect((await cellsOf(page.getByRole('table', { name: 'Tournaments' }))).map(([name]) => name)).toEqual([
      'Called off',
    ]);
  });

  test('the log, the ledger, the invitations and the standings name one another, and amounts are money', async () => {
    const guest = await playerInEuros(world, 'Guest of honour');
    const terms = { name: 'By invitation', currency: 'EUR', entryFee: 1250, invited: [guest.id] };
    await enter(guest, await create(terms));
    const page = await asOperator('/log');
    const linkTo = (scope, name) => scope.getByRole('link', { name, exact: true });
    await sees(rowOf(page, 'Guest of honour').filter({ hasText: 'deposit' }), 'Balance: €0.00 → €100,000.00');
    const created = rowOf(page, 'tournament created').first();
    await created.getByText('tournament created').click();
    for (const text of ['Entry fee: €12.50', 'Starting chips: 10,000', 'Invitations: Guest of honour'])
      await sees(created, text);

    await linkTo(created, 'Tournament By invitation').click();
    await page.getByText('Only for 1 invited player').click();
    await linkTo(region(page, 'Terms'), 'Guest of honour').waitFor();
    await linkTo(region(page, 'Standings'), 'Guest of honour').click();
    await linkTo(rowOf(region(page, 'Ledger'), 'entry fee'), 'Tournament').click();
    await page.getByRole('heading', { name: 'By invitation' }).waitFor();
  });

  test('follows the standings, says why it cannot be cancelled, and shows the prizes', async () => {
    const tournament = await create({
      name: 'Played out',
      currency: 'EUR',
      addedPrize: 9001,
      prizePercents: [70, 30],
    });
    const [keen, idle] = [await playerInEuros(world, 'Keen'), await playerInEuros(world, 'Idle')];
    const session = await enter(keen, tournament);
    await enter(idle, tournament);
    const page = await asOperator(`/tournament?id=${tournament.id}`);
    await button(page, 'Cancel the tournament').waitFor();

    const net = netOf(await keen.play(session));
    await sees(page, 'It cannot be cancelled, because the first bet has been placed.');
    expect(await button(page, 'Cancel the tournament').count()).toBe(0);
    const standings = region(page, 'Standings');
    await rowOf(standings, 'Keen').getByRole('cell', { name: '2', exact: true }).last().waitFor();
    await sees(rowOf(standings, 'Keen'), (10_000 + net).toLocaleString('en'));

    await end(tournament);
    await sees(region(page, 'Terms'), 'Finished');
    await standings.getByRole('columnheader', { name: 'Prize' }).waitFor();
    // Each unplayed round costs the smallest bet.
    const result = [
      ['Keen', 9800 + net],
      ['Idle', 9700],
    ].sort((a, b) => b[1] - a[1]);
    const prizes = prizesByRule(
      10_001,
      [70, 30],
      result.map(([, chips]) => chips),
    );
    expect(await cellsOf(standings)).toEqual(
      result.map(([name, chips], place) => [
        `${place + 1}`,
        name,
        chips.toLocaleString('en'),
        euros(prizes[place]),
      ]),
    );
    await expectUsable(page);
  });
}
