import { ACE, TEN } from '../engine/card.js';
import type { Rules } from '../engine/rules.js';
import { variantOf } from '../engine/variants/index.js';
import { hasEnoughCards } from './decision.js';
import { ONE_BET } from './hand-terms.js';
import { AMPLE_FUNDS } from './situation.js';
import { CARD_VALUES, TWO_VALUES, Unseen } from './unseen.js';

/** The values that the dealer may show from these cards. Upcards are in order, ace first. */
export function dealerShowings(rules: Rules, unseen: Unseen): (readonly number[])[] {
  const showings = variantOf(rules).dealerShowsBoth ? TWO_VALUES : CARD_VALUES.map((upcard) => [upcard]);
  return showings.filter((values) => unseen.chanceOfAll(values) > 0);
}

/** Whether these cards, by value, are sure to last through any deal to one seat, as far as its analysis looks. */
export function lastsARound(rules: Rules, shoe: readonly number[]): boolean {
  const unseen = new Unseen(shoe);
  // At worst, a second hand takes the highest cards.
  for (let card = 2; card < 2 * variantOf(rules).startingHands && unseen.size > 0; card++)
    unseen.take(CARD_VALUES.findLast((value) => unseen.counts[value] > 0)!);
  const lasts = (dealerCards: readonly number[], cards: readonly number[]): boolean =>
    hasEnoughCards({
      rules,
      cards: [...cards],
      dealerCards: [...dealerCards],
      unseen: [...unseen.counts.subarray(ACE, TEN + 1)],
      sameRank: true,
      stake: ONE_BET,
      switched: false,
      hands: 1,
      firstHand: true,
      funds: AMPLE_FUNDS,
    });
  return (
    unseen.size > 4 &&
    dealerShowings(rules, unseen).every((shown) =>
      unseen.without(shown, () =>
        TWO_VALUES.every(
          (cards) => unseen.chanceOfAll(cards) === 0 || unseen.without(cards, () => lasts(shown, cards)),
        ),
      ),
    )
  );
}
