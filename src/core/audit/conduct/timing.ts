// When a logged change binds. It is dated when it was decided, and commits a little later.
import type { LoggedAction } from '../journal-entry.js';

/** A service commits no decision that is older, so no ledger entry is dated later than this after its event. */
export const LONGEST_COMMIT_MS = 3000;

/** Stands for no end, since JSON has no Infinity. */
export const NEVER = Number.MAX_SAFE_INTEGER;

/** A bet before `from` has not met the change, and one after `by` has. One between them may have gone either way. */
export interface Timing {
  from: number;
  by: number;
}

/** Without `committedAt`, a release gave no order between a change and the bets that raced it. */
export function timingOf({ createdAt, committedAt }: LoggedAction): Timing {
  const decided = Date.parse(createdAt);
  const latest = decided + LONGEST_COMMIT_MS;
  if (!committedAt) return { from: decided - LONGEST_COMMIT_MS, by: latest };
  return { from: decided, by: Math.min(Date.parse(committedAt), latest) };
}

/** Of the states that something went through, oldest first, those that a bet at `time` may have met. */
export function statesAt<State extends Timing>(states: State[], time: number): State[] {
  let [first, last] = [states.length - 1, states.length - 1];
  while (first > 0 && states[first].by >= time) first--;
  while (last > first && states[last].from > time) last--;
  return states.slice(first, last + 1);
}

export const endOf = (time: string | null | undefined): number => (time ? Date.parse(time) : NEVER);

export const showTime = (time: number): string => new Date(time).toISOString();
