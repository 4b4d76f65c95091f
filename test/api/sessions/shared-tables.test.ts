import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, ok, outcome, times } from '../../support/api.js';
import { describeOnServer, useReplicaProcesses } from '../../support/replicas.js';
import { watchAs } from '../../support/stream.js';

const NO_EARLY_DECISIONS = { holeCard: 'no-peek-all-bets', insurance: false, evenMoney: false };

describeOnServer('shared tables on two replicas', () => {
  const world = useReplicaProcesses();

  async function seatPlayers(players, tableId) {
    const session = await players[0].open({ tableId, shared: true });
    for (const player of players.slice(1)) await ok(player.sit(session));
    return session;
  }

  const settled = (session) =>
    eventually(async () => {
      const { round } = await world.on(1, world.auditor).session(session);
      return round.phase === 'settled' && round;
    });

  /** A blackjack settles at the deal, and would leave no timer to wait for. */
  async function betUntilDecision(player, session) {
    for (;;) {
      const view = await ok(player.bet(session));
      if (view.round.turn) return view;
    }
  }

  /** Sends a request within a sweep's length after a deadline, where it meets the timer. */
  const around = (deadline, index) => sleep(Date.parse(deadline) - Date.now() + index * 12);

  test('a decision racing its own timer is applied once', async () => {
    const table = await world.operator.table({ rules: NO_EARLY_DECISIONS, turnSeconds: 1 });
    await times(20, async (index) => {
      const player = world.on(index, await world.signUp());
      const session = await seatPlayers([player], table.id);
      const view = await betUntilDecision(player, session);
      await around(view.round.deadline, index);
      const result = await outcome(player.act(session, 'stand', { expectedVersion: view.version }));
      const decisions = (await settled(session)).events.filter(({ type }) => type === 'action');
      // A timer that draws goes on to decide the hand's later turns.
      expect([
        ['200', [false]],
        ['409 stale-version', Array(decisions.length).fill(true)],
      ]).toContainEqual([result, decisions.map(({ automatic }) => automatic)]);
      expect(decisions.slice(0, -1).filter(({ action }) => action !== 'hit')).toEqual([]);
      expect((await player.verification(view.round)).status).toBe('verified');
    });
  });

  test('the last bet racing the betting window is either in the round or refused', async () => {
    const table = await world.operator.table({ betSeconds: 1, turnSeconds: 1 });
    await times(20, async (index) => {
      const [first, last] = await times(2, async (seat) => world.on(index + seat, await world.signUp()));
      const session = await seatPlayers([first, last], table.id);
      const view = await ok(first.bet(session));
      await around(view.round.deadline, index);
      const result = await outcome(last.bet(session, { expectedVersion: view.version }));
      const { seats, events } = await settled(session);
      expect([
        ['201', 2],
        ['409 stale-version', 1],
      ]).toContainEqual([result, seats.length]);
      expect(events.filter(({ type }) => type === 'hole-card-dealt')).toHaveLength(1);
      expect(await last.balance()).toBe(100_000 + (seats[1]?.net ?? 0));
    });
  });

  test("a change on one replica reaches the other's stream", async () => {
    const player = await world.signUp();
    const session = await player.open();
    const stream = await watchAs(world.on(1, player), session);
    const view = await player.play(session);
    expect(await stream.until(({ version }) => version === view.version)).toEqual(view);
    stream.close();
  });

  test('sessions that fail, even a whole sweep of them, do not stop the timers of others', async () => {
    const owner = await world.signUp();
    const broken = (await times(70, () => owner.open())).map(({ id }) => id);
    await world.sql(`UPDATE sessions SET state = 'damaged', due_at = 'epoch' WHERE id = ANY($1)`, [broken]);
    const session = await seatPlayers([owner], (await world.operator.table({ turnSeconds: 1 })).id);
    await betUntilDecision(owner, session);
    expect((await settled(session)).events).toContainEqual(expect.objectContaining({ automatic: true }));
    // The log is buffered, so its lines may come after the round's end.
    await eventually(() => broken.every((id) => world.replicas.some(({ stdout }) => stdout.includes(id))));
    await world.sql('UPDATE sessions SET due_at = NULL WHERE id = ANY($1)', [broken]);
  });

  test("with one replica killed mid-round, the other's timers finish the round and pay it", async () => {
    const table = await world.operator.table({ betSeconds: 1, turnSeconds: 1 });
    const players = await times(3, () => world.signUp());
    const session = await seatPlayers(players, table.id);
    await times(2, (index) => ok(players[index].bet(session)));
    await world.replicas[0].kill();
    const round = await settled(session);
    for (const [index, { net }] of round.seats.entries())
      expect(await world.on(1, players[index]).balance()).toBe(100_000 + net);
    expect((await world.on(1, world.auditor).verification(round)).status).toBe('verified');
  });
});
