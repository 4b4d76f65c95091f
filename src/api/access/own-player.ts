import type { Caller } from '../../core/identity/caller.js';
import { notFound } from '../../core/problems/problem.js';

/** The player that a path or filter means: `me` is the caller, and a player can mean nobody else. */
export function playerMeant(caller: Caller, id: string): string {
  if (caller.role === 'player' && (id === 'me' || id === caller.id)) return caller.id;
  if (caller.role === 'player' || id === 'me') throw notFound('player');
  return id;
}

/** The player that a list is limited to. A player's lists are its own; staff see everyone's unless they ask. */
export function playerFilter(caller: Caller, id: string | undefined): string | undefined {
  return id === undefined && caller.role !== 'player' ? undefined : playerMeant(caller, id ?? 'me');
}
