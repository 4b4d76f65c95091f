import { ok } from '../../support/api.js';
import { axeViolations, button, sees } from '../../support/browser.js';
import { openOffice, region, rowOf } from '../../support/office.js';
import { enter, tournamentsOf, untilUnderWay } from '../../support/tournaments.js';
import { connectWallet } from '../../support/wallet.js';

export function testTournamentEntry(site, world) {
  const { create, end, inSeconds } = tournamentsOf(world);
  const openTable = (player, { id }) => site.openAs(player.token, `/#/play/${id}`);
  const chips = (amount) => amount.toLocaleString('en');

  async function finishRound(player, { id }) {
    const client = site.client(player.token);
    for await (const session of client.watch(id)) {
      if (session.round?.phase === 'settled') return session;
      const action = session.legalActions.find((each) => /stand|decline/.test(each));
      if (action) await client.act(session, action);
    }
  }

  test("is played with its own chips, whatever the player's wallet and limits say", async () => {
    const wallet = await connectWallet(world.operator);
    try {
      const player = await wallet.newPlayer(540);
      const session = await enter(player, await create({ rounds: 1 }));
      await ok(player.patch(`/v1/players/${player.id}/limits`, { maxStake: 1 }));
      const page = await openTable(player, session);
      await sees(page, 'Tournament chips 10,000');
      await sees(page, '1 round left');
      expect(await button(page, /^Seat \d: bet/).count()).toBe(1);
      expect(await axeViolations(page)).toEqual([]);

      // At any other table, this puts the wallet's balance on show.
      const asked = [];
      page.on('request', (request) => asked.push(new URL(request.url()).pathname));
      await page.evaluate('dispatchEvent(new Event("focus"))');
      await button(page, 'Deal 100').click();
      const { round } = await finishRound(player, session);
      await sees(page, 'All tournament rounds are played.');
      await sees(page, `Tournament chips ${chips(10_000 + round.seats[0].net)}`);
      expect(asked).not.toContain('/v1/players/me');
      expect(await page.locator('.coach, .tally').count()).toBe(0);

      await page.getByRole('link', { name: 'Choose a table' }).click();
      await sees(page, /^Chips 40$/);
    } finally {
      await wallet.close();
    }
  });

  test('says when a tournament starts, and that it was cancelled', async () => {
    const tournament = await create({ startsAt: await inSeconds(600) });
    const player = await world.livePlayer();
    const page = await openTable(player, await enter(player, tournament));
    await button(page, 'Deal 100').click();
    await sees(page.getByRole('alert'), /^The tournament starts at [^TZ]+\. ?$/);
    site.expectFailedRequests(/status of 409/);

    await ok(world.operator.delete(`/v1/tournaments/${tournament.id}`));
    await sees(page, 'The tournament has ended, or was cancelled.');
  });

  test('offers nothing that it would refuse, is marked wherever it shows, and is in no chart', async () => {
    const tournament = await create({ sandbox: true, rounds: 50 });
    const player = await world.signUp();
    const session = await enter(player, tournament);
    const { round } = await untilUnderWay(player, session);

    const page = await site.openAs(player.token, '/');
    await page.getByRole('link', { name: /^Return to .* \(tournament\)/ }).click();
    await sees(page, 'Your turn');
    expect(await button(page, /^(Leave|Hint|Refill)/).count()).toBe(0);
    expect(await page.getByLabel(/Practice cards|my mistakes/).count()).toBe(0);
    await finishRound(player, session);
    await sees(page, 'Place your bets.');
    expect(await page.locator('.coach').count()).toBe(0);

    await page.goto(`${world.url}/#/history`);
    await sees(page, 'Nothing to chart yet.');
    expect(await rowOf(page, 'Tournament chips').count()).toBe(round.number);
    await page.goto(`${world.url}/#/history/${round.id}`);
    await sees(page, 'These are tournament chips, not money.');
    await sees(page, 'Decisions are graded once the tournament has ended.');
    site.expectFailedRequests(/status of 403/);

    const office = await openOffice(site, world.operator.token, `/player?id=${player.id}`);
    await sees(region(office, 'Open games'), 'classic (tournament)');
    expect(await button(office, /^Finish/).count()).toBe(0);
    await sees(region(office, 'Rounds'), 'Tournament chips');

    await end(tournament);
    await page.reload();
    await sees(page, /^Your play (was the best|gave up)/);
    await button(office, 'Refresh').click();
    await sees(rowOf(office, 'entry fee'), '−500');
    await sees(rowOf(office, 'prize'), '+500');
    await office.goto(`${world.url}/#/office/log?subjectId=${tournament.id}`);
    const paid = rowOf(office, 'tournament paid');
    await paid.locator('summary').click();
    await sees(paid, /prize:? 500/i);
  });
}
