import { setTimeout as sleep } from 'node:timers/promises';
import { expectChainedLedger, ok, times } from '../../support/api.js';
import { blackjack } from '../../support/command.js';
import { sized } from '../../support/drill.js';
import { describeOnServer, useReplicas } from '../../support/replicas.js';

const ROUNDS = sized(15, 100);

describeOnServer('shared tables on two replicas', () => {
  const world = useReplicas();

  test(`seven players play ${2 * ROUNDS} rounds at two tables and in private, with clean books`, async () => {
    const table = await world.operator.table({
      rules: { penetrationPercent: 60 },
      betSeconds: 600,
      turnSeconds: 600,
    });
    const players = await times(7, async (index) => world.on(index, await world.livePlayer(100_000_000)));
    // Seated in opposite orders, so that the two tables would deadlock if they locked wallets by seat.
    const seatings = [players, players.toReversed()];
    let sharing = true;
    const inPrivate = times(7, async (index) => {
      const session = await players[index].open();
      for (let played = 0; sharing && played < ROUNDS; played++, await sleep(40))
        await players[index].play(session);
    });
    await times(2, async (index) => {
      const seated = seatings[index];
      const session = await seated[0].open({ tableId: table.id, shared: true });
      for (const player of seated.slice(1)) await ok(player.sit(session));
      for (let played = 0; played < ROUNDS; played++) {
        const views = await times(7, (seat) => ok(seated[seat].bet(session, { clientSeed: `seat-${seat}` })));
        let { round } = views.reduce((latest, view) => (view.version > latest.version ? view : latest));
        while (round.turn) {
          const wantsCard = round.seats[round.turn.seat - 1].hands[0].total < 12;
          const action = round.phase === 'insurance' ? 'insurance' : wantsCard ? 'double' : 'stand';
          ({ round } = await ok(seated[round.turn.seat - 1].act(session, action)));
        }
      }
      await ok(world.operator.delete(`/v1/sessions/${session.id}`));
    }).finally(() => (sharing = false));
    await inPrivate;

    for (const player of players) await expectChainedLedger(player);
    expect(await world.auditor.read('/v1/reports/reconciliation')).toMatchObject({
      ok: true,
      openStakesAtEnd: 0,
    });
    const { stdout } = await blackjack(
      ['verify', '-'],
      {},
      (await world.auditor.get('/v1/rounds/export')).text,
    );
    const [, rounds] = /Rounds: ([\d,]+) \(\1 verified[^]*OK/.exec(stdout);
    expect(Number(rounds.replaceAll(',', ''))).toBeGreaterThanOrEqual(2 * ROUNDS);
    expect(
      await world.sql('SELECT deadlocks::int FROM pg_stat_database WHERE datname = current_database()'),
    ).toEqual([{ deadlocks: 0 }]);
  }, 300_000);
});
