import type { Timing } from './timing.js';

export interface Breach {
  /** As docs/conduct.md names it. */
  rule: string;
  /** Completes "player … ", such as "bet 5000, and its limit was 200". */
  what: string;
}

/** A bet is in breach only if it is so in each state that it may have met. */
export function breachOfAll<State extends Timing>(
  states: State[],
  judge: (state: State) => Breach | null,
): Breach | null {
  let breach: Breach | null = null;
  for (const state of states) if (!(breach = judge(state))) return null;
  return breach;
}

/** `id` is the round's, or the reference of a tournament's fee. A fault that is no breach has none. */
export type OnBreach = (message: string, id?: string | null) => void;
