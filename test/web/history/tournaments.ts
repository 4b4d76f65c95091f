import { eventually } from '../../support/api.js';
import { sees } from '../../support/browser.js';
import { enter, tournamentsOf } from '../../support/tournaments.js';

export function testTournaments(site, world) {
  const { create, end } = tournamentsOf(world);
  let player, round;

  beforeAll(async () => {
    const tournament = await create({ addedPrize: 70 });
    player = await world.livePlayer();
    ({ round } = await player.play(await enter(player, tournament)));
    await end(tournament);
    await eventually(async () => (await player.get(`/v1/rounds/${round.id}/proof`)).ok);
  });

  test('Verify passes its round, which has no ledger entries', async () => {
    const page = await site.openAs(player.token, `/#/history/${round.id}`);
    await site.verify(page);
    await sees(page, 'Verified: this browser got the same cards and payouts.');
  });

  test('the reconciliation shows its fee and its prize', async () => {
    const page = await site.openAsStaff(world.auditor.token, '/#/history');
    const fact = (name) => page.locator(`dt:text-is("${name}") + dd`).textContent();
    await sees(page, 'The books balance, with no fault.');
    expect([await fact('− Entry fees'), await fact('+ Prizes'), await fact('+ Refunds')]).toEqual([
      '500',
      '570',
      '0',
    ]);
  });
}
