import { ok } from './api.js';

/** A new shared session in which it is the player's turn to hit or stand. */
export async function sharedTurn(player, tableId) {
  const session = await player.open({ tableId, shared: true });
  for (;;) {
    const view = await ok(player.bet(session));
    if (view.round.phase === 'playing') return view;
    await player.finish(view);
  }
}
