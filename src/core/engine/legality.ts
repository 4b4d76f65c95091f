import { rankOf, valueOf } from './card.js';
import type { PlayerHand } from './hand.js';
import { makesCharlie, offersEvenMoney, type Rules } from './rules.js';
import type { Seat } from './seat.js';
import { variantOf } from './variants/index.js';

export const ACTIONS = [
  'hit',
  'stand',
  'double',
  'split',
  'surrender',
  'decline-surrender',
  'insurance',
  'even-money',
  'decline-insurance',
  'rescue',
  'switch',
  'decline-switch',
] as const;
export type Action = (typeof ACTIONS)[number];

/** The phases in which a seat has the turn. */
export const DECISION_PHASES = ['surrender', 'insurance', 'switch', 'playing'] as const;
export type DecisionPhase = (typeof DECISION_PHASES)[number];

export const PHASES = ['betting', ...DECISION_PHASES, 'settled'] as const;
export type Phase = (typeof PHASES)[number];

/** The choice that stakes nothing and takes no card. It is always legal. */
export const PASSIVE_ACTION: Readonly<Record<DecisionPhase, Action>> = {
  surrender: 'decline-surrender',
  insurance: 'decline-insurance',
  switch: 'decline-switch',
  playing: 'stand',
};

/** Why the rules forbid an action, or null if they allow it. Funds are the round's concern. */
export function whyIllegal(
  rules: Rules,
  phase: DecisionPhase,
  seat: Seat,
  hand: PlayerHand,
  action: Action,
): string | null {
  if (phase === 'playing') return whyNotPlay(rules, seat, hand, action);
  if (phase === 'insurance') return whyNotInsure(rules, hand, action);
  if (phase === 'switch')
    return action === 'switch' || action === 'decline-switch' ? null : 'the switch is decided first';
  return action === 'surrender' || action === 'decline-surrender' ? null : 'early surrender is decided first';
}

/** Whether a hand in the playing phase has more to choose than to stand. */
export function hasChoice(rules: Rules, seat: Seat, hand: PlayerHand): boolean {
  if (hand.ended || hand.total >= 21 || makesCharlie(rules, hand.cardCount)) return false;
  if (hand.doubles > 0) return variantOf(rules).playsOnAfterDouble;
  return whyNotDraw(rules, hand) === null || whyNotSplit(rules, seat, hand) === null;
}

function whyNotInsure(rules: Rules, hand: PlayerHand, action: Action): string | null {
  switch (action) {
    case 'decline-insurance':
      return null;
    case 'insurance':
      return rules.insurance ? null : 'this table offers no insurance';
    case 'even-money':
      if (!offersEvenMoney(rules)) return 'this table offers no even money';
      return hand.isBlackjack ? null : 'even money needs a blackjack';
    default:
      return 'insurance is decided first';
  }
}

function whyNotPlay(rules: Rules, seat: Seat, hand: PlayerHand, action: Action): string | null {
  switch (action) {
    case 'stand':
      return null;
    case 'hit':
      return hand.doubles > 0 ? 'a doubled hand cannot hit' : whyNotDraw(rules, hand);
    case 'double':
      return whyNotDraw(rules, hand) ?? whyNotDouble(rules, hand);
    case 'split':
      return whyNotSplit(rules, seat, hand);
    case 'surrender':
      return whyNotSurrender(rules, hand);
    case 'rescue':
      return hand.doubles > 0 && variantOf(rules).playsOnAfterDouble
        ? null
        : 'only a doubled hand in Spanish 21 can be rescued';
    case 'switch':
    case 'decline-switch':
      return 'cards are switched only in Switch, before play';
    case 'decline-surrender':
      return 'early surrender is not on offer now';
    default:
      return 'insurance and even money are offered only against an ace, before play';
  }
}

function whyNotDraw(rules: Rules, hand: PlayerHand): string | null {
  return !rules.hitSplitAces && hand.isSplitAce ? 'a split ace gets one card only' : null;
}

function whyNotDouble(rules: Rules, hand: PlayerHand): string | null {
  if (hand.doubles > 0)
    return hand.doubles < rules.maxDoubles ? null : 'the hand has all the doubles that this table allows';
  if (rules.doubleOn === 'none') return 'this table allows no doubling';
  if (hand.cardCount > 2 && !rules.doubleAnyCards) return 'only two cards can be doubled';
  if (hand.fromSplit && !rules.doubleAfterSplit) return 'this table allows no double after a split';
  if (rules.doubleOn === 'any') return null;
  const total = variantOf(rules).totalForDoubling(hand);
  return total !== null && total <= 11 && total >= (rules.doubleOn === '9-11' ? 9 : 10)
    ? null
    : "the total is outside this table's doubleOn range";
}

export function whyNotSplit(rules: Rules, seat: Seat, hand: PlayerHand): string | null {
  if (hand.cardCount !== 2) return 'only two cards can be split';
  const { first, second } = hand;
  if (valueOf(first) !== valueOf(second)) return 'the cards are not a pair';
  if (rules.splitBy === 'rank' && rankOf(first) !== rankOf(second))
    return 'this table splits equal ranks only';
  if (seat.handsFrom(hand.origin) >= rules.maxHands)
    return 'the seat has all the hands that this table allows';
  return hand.isSplitAce && !rules.resplitAces ? 'this table does not split aces again' : null;
}

function whyNotSurrender(rules: Rules, hand: PlayerHand): string | null {
  if (rules.surrender === 'none') return 'this table allows no surrender';
  if (hand.fromSplit) return 'a split hand cannot be surrendered';
  if (hand.doubles > 0) return 'a doubled hand is rescued, not surrendered';
  return hand.cardCount > 2 && !rules.surrenderAfterHit
    ? 'only the first two cards can be surrendered'
    : null;
}
