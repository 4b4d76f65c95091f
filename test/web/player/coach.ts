import { ok } from '../../support/api.js';
import { button, deal, sees } from '../../support/browser.js';

/** Deals from the shuffled shoe, and stands or declines until the round is paid. */
async function playRound(page, client, sessionId) {
  const before = (await client.getSession(sessionId)).round?.number ?? 0;
  await button(page, /^Deal/).click();
  for await (const session of client.watch(sessionId)) {
    const { round, legalActions } = session;
    if (round?.number > before && round.phase === 'settled') return round;
    if (legalActions.length > 0)
      await client.act(
        session,
        legalActions.find((action) => /stand|decline/.test(action)),
      );
  }
}

export function testCoach(site, world) {
  beforeAll(() =>
    ok(
      world.operator.post('/v1/tables', {
        id: 'strict',
        live: true,
        advice: false,
        rules: { penetrationPercent: 75 },
      }),
    ),
  );

  test('play chips get hints at any private table, and are told what a mistake cost', async () => {
    const { page } = await site.sitAt('strict');
    await deal(page, 'KS 6D QH KC 5S');
    await button(page, 'Hint').click();
    await sees(page, 'Best: Stand.');
    await button(page, 'Hit').click();
    // Against a 6, standing on 20 wins 0.70 of the bet and hitting loses 0.85.
    await sees(page, /^Hit on 20 cost 15[56] on average\. Best: Stand\.$/);

    await page.getByLabel('Say what my mistakes cost').uncheck();
    expect(await page.locator('.coach').count()).toBe(0);
  });

  test('a live player at a table without advice gets no review of a shoe in use', async () => {
    const player = await world.livePlayer();
    const session = await ok(player.post('/v1/sessions', { tableId: 'strict' }));
    const page = await site.openAs(player.token, `/#/play/${session.id}`);
    await playRound(page, site.client(player.token), session.id);
    await sees(page, 'Check at shuffle');
    expect(await page.locator('.coach').count()).toBe(0);
  });

  test('each round is checked against the seal and the seed, and added to the net', async () => {
    const { page, client, session } = await site.sitAt('classic');
    let net = 0;
    for (const number of [1, 2]) {
      net += (await playRound(page, client, session.id)).seats[0].net;
      await sees(page, `Round ${number} came from the shoe sealed before your bet, shuffled with your seed.`);
      await sees(page, '✓ Cards checked');
    }
    const tally = `Net ${net > 0 ? '+' : ''}${net} in 0 min`.replace('-', '−');
    await sees(page, tally);
    await page.reload();
    await sees(page, tally);
  });

  test('the time played goes on', async () => {
    const { page } = await site.sitAt('classic', { untouched: true });
    await deal(page, 'AS 9D KH 9C');
    await sees(page, 'Net +150 in 0 min');
    await page.clock.install();
    await page.reload();
    await sees(page, 'House edge 0.33%');
    await sees(page, 'Net +150 in 0 min');
    await page.clock.fastForward('01:05:00');
    await sees(page, 'Net +150 in 1 hr 5 min');
  });

  test("a long shoe's rounds are checked on leaving, though the page was reloaded", async () => {
    const { page, client, session } = await site.sitAt('strict');
    await playRound(page, client, session.id);
    await sees(page, '1 round must wait for the shoe to be retired.');
    await page.reload();
    await playRound(page, client, session.id);
    await sees(page, '2 rounds must wait');
    await button(page, 'Leave').click();
    await sees(page, /^You left the table\. This browser has checked the cards of 2 rounds\.$/);
  });

  test("a house that shuffles without the player's seed is named", async () => {
    const { page, client, session } = await site.sitAt('classic');
    await page.route('**/bets', (route) =>
      route.continue({ postData: { ...route.request().postDataJSON(), clientSeed: 'theirs' } }),
    );
    await playRound(page, client, session.id);
    await sees(
      page.getByRole('alert'),
      'Round 1 failed this browser’s check. Its shuffle leaves out the seed that was sent.',
    );
    await sees(page, '✗ Check failed');
  });
}
