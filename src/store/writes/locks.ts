import type { Change } from './change.js';
import type { Condition } from './condition.js';
import type { Write } from './write.js';

/**
 * What a batch locks before its first change. With the sessions, that is all that play locks, and in one order.
 * Staff's changes and a tournament's entries lock further rows as they come. If two batches deadlock on those, each change is tried alone.
 */
export interface Locks {
  /**
   * A revocation waits for whatever a key is making, and holds up what follows, so that it misses nothing.
   * It and a table's change do the same to bets, so that the log's time tells which bets came after them.
   */
  revocations: 'exclusive' | 'shared' | 'none';
  accountIds: string[];
}

/**
 * A player's main account stands for the player too. Every move has a condition on its player, and so locks the
 * account even if no chip moves: otherwise the time that a refused commit takes would tell whether it would have paid.
 */
function accountsOf(part: Condition | Write): string[] {
  if ('accountId' in part) return [part.accountId];
  if ('playerId' in part) return [part.playerId];
  if ('ownerId' in part) return [part.ownerId];
  return 'playerIds' in part ? part.playerIds : [];
}

const revokes = (part: Condition | Write): boolean =>
  part.kind === 'change-table' ? part.bindsBets : part.kind === 'revoke-key' || part.kind === 'retire-table';
const isRevocable = (part: Condition | Write): boolean =>
  part.kind === 'table-open' ? part.forBet : part.kind === 'staff-key-works' || part.kind === 'use-launch';

export function locksFor(changes: Change[]): Locks {
  const parts = changes.flatMap(({ conditions, writes }) => [...conditions, ...writes]);
  return {
    revocations: parts.some(revokes) ? 'exclusive' : parts.some(isRevocable) ? 'shared' : 'none',
    accountIds: [...new Set(parts.flatMap(accountsOf))],
  };
}

const sessionIdOf = ({ conditions }: Change): string =>
  conditions.find((condition) => condition.kind === 'session-unchanged')?.id ?? '';

/** Each change locks its own session, so a batch is sorted by them. */
export function inLockOrder(a: Change, b: Change): number {
  const [first, second] = [sessionIdOf(a), sessionIdOf(b)];
  return Number(first > second) - Number(first < second);
}
