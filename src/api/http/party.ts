import { arePlayChips } from '../../core/books/chips.js';
import type { Caller } from '../../core/identity/caller.js';
import type { Party } from '../../store/database/turns.js';

/** All of a player's tokens are one party. */
export function partyOf(caller: Caller): Party {
  if (caller.role === 'staff') return { id: caller.id, kind: 'staff' };
  return { id: caller.id, kind: arePlayChips(caller.chips) ? 'guest' : 'live' };
}
