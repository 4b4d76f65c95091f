import { rankOf, valueOf } from './card.js';
import type { PlayerHand } from './hand.js';
import { offersEvenMoney, type Rules, totalMayDouble } from './rules.js';
import type { Seat } from './seat.js';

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
] as const;
export type Action = (typeof ACTIONS)[number];

export const PHASES = ['betting', 'surrender', 'insurance', 'playing', 'settled'] as const;
export type Phase = (typeof PHASES)[number];

/** A phase in which a seat has the turn. */
export type DecisionPhase = Exclude<Phase, 'betting' | 'settled'>;

/** The choice that stakes nothing and takes no card. It is always legal. */
export const PASSIVE_ACTION: Readonly<Record<DecisionPhase, Action>> = {
  surrender: 'decline-surrender',
  insurance: 'decline-insurance',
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
  return action === 'surrender' || action === 'decline-surrender' ? null : 'early surrender is decided first';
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
      return whyNotDraw(rules, hand);
    case 'double':
      return whyNotDraw(rules, hand) ?? whyNotDouble(rules, hand);
    case 'split':
      return whyNotSplit(rules, seat, hand);
    case 'surrender':
      return whyNotSurrender(rules, hand);
    case 'decline-surrender':
      return 'early surrender is not on offer now';
    default:
      return 'insurance and even money are offered only against an ace, before play';
  }
}

export function whyNotDraw(rules: Rules, hand: PlayerHand): string | null {
  return !rules.hitSplitAces && hand.isSplitAce ? 'a split ace gets one card only' : null;
}

function whyNotDouble(rules: Rules, hand: PlayerHand): string | null {
  if (rules.doubleOn === 'none') return 'this table allows no doubling';
  if (hand.cards.length > 2 && !rules.doubleAnyCards) return 'only two cards can be doubled';
  if (hand.fromSplit && !rules.doubleAfterSplit) return 'this table allows no double after a split';
  return totalMayDouble(rules, hand.total, hand.soft)
    ? null
    : "the total is outside this table's doubleOn range";
}

export function whyNotSplit(rules: Rules, seat: Seat, hand: PlayerHand): string | null {
  if (hand.cards.length !== 2) return 'only two cards can be split';
  const first = hand.cards[0];
  const second = hand.cards[1];
  if (valueOf(first) !== valueOf(second)) return 'the cards are not a pair';
  if (rules.splitBy === 'rank' && rankOf(first) !== rankOf(second))
    return 'this table splits equal ranks only';
  if (seat.hands.length >= rules.maxHands) return 'the seat has all the hands that this table allows';
  return hand.isSplitAce && !rules.resplitAces ? 'this table does not split aces again' : null;
}

function whyNotSurrender(rules: Rules, hand: PlayerHand): string | null {
  if (rules.surrender === 'none') return 'this table allows no surrender';
  if (hand.fromSplit) return 'a split hand cannot be surrendered';
  return hand.cards.length > 2 && !rules.surrenderAfterHit
    ? 'only the first two cards can be surrendered'
    : null;
}
