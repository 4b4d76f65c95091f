import type { Card } from '../card.js';
import type { Hand, PlayerHand } from '../hand.js';
import type { Rules } from '../rule-values.js';

/** A line of a paytable, which wins `win` for every `per` staked. */
export interface Bonus {
  line: string;
  win: number;
  per: number;
}

/** Everything in which one game may differ from another, beyond the rules that a table sets. */
export interface Variant {
  name: string;
  /** Where its usual rules differ from the classic ones. */
  defaults: Partial<Rules>;
  /** The values that a rule is confined to. */
  only: { [Name in keyof Rules]?: readonly Rules[Name][] };
  takesSideBets: boolean;

  /** One deck, in order. */
  deck: readonly Card[];
  /** The hands that a seat is dealt, each with the seat's bet on it. */
  startingHands: number;
  dealerShowsBoth: boolean;

  /** Whether a seat may swap the second cards of its two hands before play. */
  offersSwitch: boolean;
  /** Whether a doubled hand keeps the turn, to stand, be rescued or double again. */
  playsOnAfterDouble: boolean;
  /** The total that a `doubleOn` range judges, or null if no range admits the hand. */
  totalForDoubling(hand: Hand): number | null;

  /** Whether the house puts up the stake. Null where it never does. */
  isFree: ((action: 'double' | 'split', hand: Hand) => boolean) | null;

  /** Whether a hand that is no blackjack wins without waiting for the dealer. */
  winsAtOnce(hand: Hand): boolean;
  /** What such a hand is paid instead of 1:1, in whole or half bets. Null where there are no bonuses. */
  bonusOf: ((hand: PlayerHand) => Bonus | null) | null;
  /** The bust total on which the dealer pushes every waiting hand. */
  dealerPushesOn: number | null;
}
