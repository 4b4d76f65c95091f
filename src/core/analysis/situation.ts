import { ACE, type Card, rankOf, valueOf } from '../engine/card.js';
import type { Action, DecisionPhase } from '../engine/legality.js';
import type { Round } from '../engine/round.js';
import { paysBonuses, type Rules } from '../engine/rules.js';
import { variantOf } from '../engine/variants/index.js';
import type { Stake } from './hand-terms.js';
import type { Suits } from './suits.js';
import { freshCounts } from './unseen.js';

/** A decision as the player sees it. Cards are values, 1 to 10. */
export interface Situation {
  rules: Rules;
  phase: DecisionPhase;
  legalActions: Action[];
  cards: number[];
  /** Whether the first two cards are of one rank. */
  sameRank: boolean;
  /** Only where a bonus may depend on them. */
  suits?: Suits;
  stake: Stake;
  /** The seat's second hand, until the switch is decided. */
  otherCards?: number[];
  switched: boolean;
  /** Those that are face up. */
  dealerCards: number[];
  /** By value, ace first, hole card included. */
  unseen: number[];
  /** How many hands this one's starting hand has become. */
  hands: number;
  /** Whether this is the hand that holds the seat's original bet. */
  firstHand: boolean;
  /** The player's balance, in bets. */
  funds: number;
}

/** More bets than insuring, splitting and doubling can take. Capping funds here makes equal decisions equal. */
export const AMPLE_FUNDS = 14;

/** The decision that a live round is waiting for. `seen` are the shoe's cards shown so far: it reads no hidden one. */
export function situationOf(round: Round, legalActions: Action[], balance: number, seen: Card[]): Situation {
  if (round.phase === 'settled') throw new RangeError('a settled round has no decision to advise on');
  const { rules, phase, seat, hand } = round;
  const unseen = freshCounts(rules);
  for (const card of seen) unseen[valueOf(card) - ACE]--;
  const maySwitch = variantOf(rules).offersSwitch && phase !== 'playing';
  return {
    rules,
    phase,
    legalActions,
    cards: hand.cards.map(valueOf),
    sameRank: rankOf(hand.first) === rankOf(hand.second),
    suits: paysBonuses(rules) ? { held: hand.cards, seen } : undefined,
    stake: { bet: hand.bet / seat.bet, freeBet: hand.freeBet / seat.bet, doubles: hand.doubles },
    otherCards: maySwitch ? seat.hands[1].cards.map(valueOf) : undefined,
    switched: hand.switched,
    dealerCards: round.dealer.cards.map(valueOf),
    unseen,
    hands: seat.handsFrom(hand.origin),
    firstHand: hand.id === 0,
    funds: Math.min(balance / seat.bet, AMPLE_FUNDS),
  };
}
