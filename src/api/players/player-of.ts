import type { Player } from '../../core/play/circumstances.js';
import { notFound, Problem } from '../../core/problems/problem.js';
import type { Snapshot } from '../../store/writes/loader.js';

/** What an account of play chips opens with, and is refilled to. */
export const PLAY_CHIPS_GRANT = 100_000;

export function playerOf({ player }: Snapshot): Player {
  if (!player) throw notFound('player');
  return player;
}

export function unerasedPlayerOf(snapshot: Snapshot): Player {
  const player = playerOf(snapshot);
  if (player.erased) throw new Problem('player-erased', 'That player was erased. Create a new one.');
  return player;
}
