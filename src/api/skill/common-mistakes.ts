import type { Mistake } from '../odds/review-mistakes.js';

export const MAX_COMMON_MISTAKES = 20;

export type CommonMistake = Mistake & { count: number };

/** The most frequent first, and of those the dearest. */
export function commonMistakes(mistakes: Mistake[]): CommonMistake[] {
  const kinds = new Map<string, CommonMistake>();
  for (const { cost, ...kind } of mistakes) {
    const key = Object.values(kind).join();
    const common = kinds.get(key) ?? { ...kind, count: 0, cost: 0 };
    common.count++;
    common.cost += cost;
    kinds.set(key, common);
  }
  return [...kinds.values()]
    .sort((a, b) => b.count - a.count || b.cost - a.cost)
    .slice(0, MAX_COMMON_MISTAKES);
}
