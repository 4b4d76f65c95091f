import type { Action } from '../engine/legality.js';

/** What each action that may be taken is worth. */
export type ActionValues = Partial<Record<Action, number>>;

export function bestValue(values: ActionValues): number {
  return Math.max(...Object.values(values));
}
