import { reachesCutCard, type Rules } from '../../engine/rules.js';
import { cardsInADeal, shoeSize } from '../../engine/shoe.js';
import { freshCounts } from '../unseen.js';
import { varianceOverCards } from './effects.js';
import { CARDS_IN_A_TRUE_COUNT, type Tags } from './systems.js';

/** About what the hands of a round draw, for each card that they are dealt. */
const CARDS_FOR_EACH_DEALT = 1.35;

/** The true count's standard deviation before each round of one seat, from a shoe's second round to its last. */
export function spreadsByRound(rules: Rules, tags: Tags): number[] {
  const size = shoeSize(rules);
  const variance = varianceOverCards(freshCounts(rules), tags);
  const fewest = cardsInADeal(rules, 1);
  const spreads: number[] = [];
  for (
    let dealt = fewest;
    !reachesCutCard(dealt, size, rules.penetrationPercent);
    dealt += fewest * CARDS_FOR_EACH_DEALT
  )
    spreads.push(CARDS_IN_A_TRUE_COUNT * Math.sqrt((variance * dealt) / (size - 1) / (size - dealt)));
  return spreads;
}
