import type { Snapshot } from '../commands/loader.js';
import type { Account } from '../play/circumstances.js';
import { notFound, Problem } from '../problems/problem.js';

export const SANDBOX_CHIPS = 100_000;

export function playerOf({ player }: Snapshot): Account {
  if (!player) throw notFound('player');
  return player;
}

export function unerasedPlayerOf(snapshot: Snapshot): Account {
  const player = playerOf(snapshot);
  if (player.erased) throw new Problem('player-erased', 'That player was erased. Create a new one.');
  return player;
}
