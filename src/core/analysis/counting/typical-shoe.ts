import { ACE, TEN } from '../../engine/card.js';
import type { Rules } from '../../engine/rules.js';
import { freshCounts } from '../unseen.js';
import { centred, varianceOverCards } from './effects.js';
import { CARDS_IN_A_TRUE_COUNT, cardsIn, possibleTrueCounts, type Tags, trueCountOf } from './systems.js';

/** A true count is rounded down, so the shoes that have it are this much higher on average. */
export const MIDDLE_OF_A_COUNT = 0.5;

/** By value, the share of its cards that a value gains with each point of the true count. */
export function growthByPoint(cards: readonly number[], tags: Tags): number[] {
  const variance = varianceOverCards(cards, tags);
  return centred(cards, tags).map((offset) => -offset / variance / CARDS_IN_A_TRUE_COUNT);
}

/**
 * The mix that is left of `cards`, on average, when the true count is so high. It has as many cards as they, since
 * seeing a card tells as much of the others whether or not more have been dealt unseen.
 */
export function typicalShoe(cards: readonly number[], tags: Tags, trueCount: number): number[] {
  const points = trueCount - trueCountOf(cards, tags);
  return growthByPoint(cards, tags).map((growth, index) => cards[index] * (1 + points * growth));
}

/** The least true count at which a third of the unseen cards are tens. Null if none is, or nothing can be insured. */
export function insuranceFrom(rules: Rules, tags: Tags): number | null {
  const fresh = freshCounts(rules);
  const cards = fresh.with(0, fresh[0] - 1);
  const growth = growthByPoint(cards, tags)[TEN - ACE];
  const even = trueCountOf(cards, tags) + (cardsIn(cards) / 3 / cards[TEN - ACE] - 1) / growth;
  if (!rules.insurance || growth <= 0 || even >= possibleTrueCounts(tags).highest) return null;
  return Math.floor(even - MIDDLE_OF_A_COUNT) + 1;
}
