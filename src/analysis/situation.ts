import { rankOf, valueOf } from '../engine/card.js';
import type { Action, DecisionPhase } from '../engine/legality.js';
import type { Round } from '../engine/round.js';
import type { Rules } from '../engine/rules.js';

/** A decision as the player sees it. Cards are values, 1 to 10. */
export interface Situation {
  rules: Rules;
  phase: DecisionPhase;
  legalActions: Action[];
  cards: number[];
  /** Whether the first two cards are of one rank. */
  sameRank: boolean;
  upcard: number;
  /** By value, ace first, hole card included. */
  unseen: number[];
  /** How many hands the seat has. */
  hands: number;
  /** Whether this is the hand that holds the seat's original bet. */
  firstHand: boolean;
  /** The player's balance, in bets. */
  funds: number;
}

/** More bets than insuring, splitting and doubling can take. Capping funds here makes equal decisions equal. */
export const AMPLE_FUNDS = 10;

/** The decision that a live round is waiting for. It reads no hidden card. */
export function situationOf(
  round: Round,
  legalActions: Action[],
  balance: number,
  unseen: number[],
): Situation {
  if (round.phase === 'settled') throw new RangeError('a settled round has no decision to advise on');
  const { rules, phase, seat, hand } = round;
  return {
    rules,
    phase,
    legalActions,
    cards: hand.cards.map(valueOf),
    sameRank: rankOf(hand.cards[0]) === rankOf(hand.cards[1]),
    upcard: valueOf(round.upcard),
    unseen,
    hands: seat.hands.length,
    firstHand: hand.id === 0,
    funds: Math.min(balance / seat.bet, AMPLE_FUNDS),
  };
}
