import type { SideBetType } from '../../engine/side-bets.js';
import { variantOf } from '../../engine/variants/index.js';
import type { Method } from './method.js';
import type { Terms } from './terms.js';

const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

/** Every seat stakes the most on whatever favours the player from a fresh shoe. `sideEdges` follow `sideBets`. */
export function byRules(terms: Terms, edge: number, sideEdges: readonly number[]): Method {
  const { rules, seats, minBet, maxBet, sideBets, maxSideBet } = terms;
  const favoured = sideBets
    .map((type, index): [SideBetType, number] => [type, -sideEdges[index]])
    .filter(([, gain]) => gain > 0);
  const onMainBet = -edge * (edge < 0 ? maxBet : minBet) * variantOf(rules).startingHands;
  const gifts = [
    ...(edge < 0 ? [`the main bet gives the player an edge of ${percent(-edge)}`] : []),
    ...favoured.map(([type, gain]) => `the side bet ${type} gives the player an edge of ${percent(gain)}`),
  ];
  return {
    method: 'rules',
    winPerRound: seats * favoured.reduce((sum, [, gain]) => sum + gain * maxSideBet, onMainBet),
    standardError: 0,
    strategy: `staking the most on every seat, since ${gifts.join(', and ')}`,
  };
}
