import type { Rules } from '../../engine/rules.js';
import { variantOf } from '../../engine/variants/index.js';
import { spreadsByRound } from '../counting/spread.js';
import { SYSTEMS, trueCountOf } from '../counting/systems.js';
import { typicalShoe } from '../counting/typical-shoe.js';
import { meanGain } from '../normal.js';
import { houseEdgeOf } from '../strategy.js';
import { freshCounts } from '../unseen.js';
import type { Method } from './method.js';
import type { Terms } from './terms.js';

const TAGS = SYSTEMS['hi-lo'];
/** Near the counts at which a counter bets the most. */
const POINTS = 3;
/** Of the largest bet. A smaller gain lies in the tail of the count, where the normal curve is no guide. */
const CLEAR_GAIN = 0.0002;

/** The house edge of a shoe whose Hi-Lo true count has risen by a few points. */
export function richShoeEdge(rules: Rules): number {
  const fresh = freshCounts(rules);
  return houseEdgeOf(rules, typicalShoe(fresh, TAGS, trueCountOf(fresh, TAGS) + POINTS));
}

/** A plain counter on one seat, from two edges and the normal spread of the count. It deals no card, and is null unless it clearly wins. */
export function byHiLo({ rules, minBet, maxBet }: Terms, edge: number, richEdge: number): Method | null {
  const gainByPoint = Math.abs(edge - richEdge) / POINTS;
  const gains = spreadsByRound(rules, TAGS).map((spread) => meanGain(-edge, gainByPoint * spread));
  const gain = gains.reduce((sum, each) => sum + each, 0) / (gains.length + 1);
  const winPerRound = (-edge * minBet + gain * (maxBet - minBet)) * variantOf(rules).startingHands;
  if (winPerRound < CLEAR_GAIN * maxBet) return null;
  return {
    method: 'bet-sizing',
    winPerRound,
    standardError: 0,
    strategy:
      'counting a shoe that is dealt past one round, and betting the most on one seat when it is good',
  };
}
