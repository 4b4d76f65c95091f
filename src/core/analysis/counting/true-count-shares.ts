import type { Rules } from '../../engine/rules.js';
import { dealsPastOneRound } from '../../engine/shoe.js';
import { normalBelow } from '../normal.js';
import { freshCounts } from '../unseen.js';
import { HIGHEST_COUNT, LOWEST_COUNT, TRUE_COUNTS } from './departures.js';
import { spreadsByRound } from './spread.js';
import { type Tags, trueCountOf } from './systems.js';

/** Ranks the indices of a shoe that is shuffled for every round. */
const USUAL_PENETRATION_PERCENT = 75;

/** About how often each of `TRUE_COUNTS` arises. The ends take in all beyond them. */
export function trueCountShares(rules: Rules, tags: Tags): number[] {
  const start = trueCountOf(freshCounts(rules), tags);
  const dealtDeep = dealsPastOneRound(rules)
    ? rules
    : { ...rules, penetrationPercent: USUAL_PENETRATION_PERCENT };
  const spreads = spreadsByRound(dealtDeep, tags);
  const shareBelow = (trueCount: number): number =>
    spreads.reduce((sum, spread) => sum + normalBelow((trueCount - start) / spread), 0) / spreads.length;
  return TRUE_COUNTS.map(
    (trueCount) =>
      (trueCount < HIGHEST_COUNT ? shareBelow(trueCount + 1) : 1) -
      (trueCount > LOWEST_COUNT ? shareBelow(trueCount) : 0),
  );
}
