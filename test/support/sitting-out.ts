import { eventually, ok, passively } from './api.js';

/** Five rounds of a shared table. The host plays all but the third, and the guest the third and the fifth. */
export async function playSittingOut(world) {
  const [host, guest] = [await world.signUp('Host'), await world.signUp('Guest')];
  const table = await world.operator.table({ betSeconds: 600, turnSeconds: 600 });
  const session = await host.open({ tableId: table.id, shared: true });
  const rounds = [];
  const seatOf = (player) => (player === host ? 1 : 2);
  let seated = [host];
  for (const players of [[host], [host], [guest], [host], [host, guest]]) {
    for (const player of players) if (!seated.includes(player)) await ok(player.sit(session, seatOf(player)));
    for (const player of seated)
      if (!players.includes(player)) await ok(player.leave(session, seatOf(player)));
    seated = players;
    for (const player of players) await ok(player.bet(session));
    const settled = await eventually(async () => {
      for (const player of players) {
        const { round, legalActions } = await player.session(session);
        if (round.phase === 'settled') return round;
        if (legalActions.length > 0) await ok(player.act(session, passively(legalActions)));
      }
    });
    rounds.push(settled);
  }
  return { host, guest, rounds };
}
