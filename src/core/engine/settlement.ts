import type { Card } from './card.js';
import type { Hand, Outcome, PlayerHand } from './hand.js';
import { BLACKJACK_ODDS, makesCharlie, type Rules, TIE_SHARE } from './rules.js';
import type { Seat } from './seat.js';
import { type Paytables, settleSideBet } from './side-bets.js';
import { variantOf } from './variants/index.js';

/** Whether the dealer must draw to decide this hand. */
export function waitsForDealer(rules: Rules, hand: PlayerHand): boolean {
  if (hand.isBust || hand.surrendered || hand.rescued || hand.isBlackjack) return false;
  return !makesCharlie(rules, hand.cardCount) && !variantOf(rules).winsAtOnce(hand);
}

type PlainOutcome = Exclude<Outcome, 'bonus'>;

function outcomeOf(rules: Rules, hand: PlayerHand, dealer: Hand): PlainOutcome {
  if (hand.tookEvenMoney) return 'even-money';
  if (hand.surrendered && (!dealer.isBlackjack || rules.surrender === 'early')) return 'surrender';
  if (hand.rescued) return 'rescue';
  if (hand.isBlackjack)
    return dealer.isBlackjack && rules.blackjackTie !== 'win' ? rules.blackjackTie : 'blackjack';
  if (hand.isBust) return 'bust';
  if (dealer.isBlackjack) return 'lose';
  if (makesCharlie(rules, hand.cardCount)) return 'charlie';
  const variant = variantOf(rules);
  if (variant.winsAtOnce(hand)) return 'win';
  if (dealer.isBust) return dealer.total === variant.dealerPushesOn ? 'push' : 'win';
  if (hand.total > dealer.total) return 'win';
  return hand.total === dealer.total ? 'push' : 'lose';
}

function paidAt({ win, per }: { win: number; per: number }, hand: PlayerHand): number {
  return hand.bet + (hand.bet * win) / per;
}

function payoutOf(rules: Rules, hand: PlayerHand, outcome: PlainOutcome, dealer: Hand): number {
  switch (outcome) {
    case 'win':
    case 'charlie':
    case 'even-money':
      return hand.bet + hand.atPlay;
    case 'blackjack':
      return paidAt(BLACKJACK_ODDS[rules.blackjackPays], hand);
    case 'push':
      return hand.isBlackjack || dealer.isBust ? hand.bet : hand.bet * TIE_SHARE[rules.tieReturns];
    case 'surrender':
    case 'rescue':
      return hand.bet / 2;
    case 'lose':
    case 'bust':
      return 0;
  }
}

function settleHand(rules: Rules, hand: PlayerHand, dealer: Hand): void {
  const outcome = outcomeOf(rules, hand, dealer);
  const bonus = outcome === 'win' ? variantOf(rules).bonusOf?.(hand) : null;
  hand.outcome = bonus ? 'bonus' : outcome;
  hand.bonus = bonus?.line ?? null;
  hand.payout = bonus ? paidAt(bonus, hand) : payoutOf(rules, hand, outcome, dealer);
}

function settleSideBets(
  { sideBets, firstCards: [first, second] }: Seat,
  upcard: Card,
  paytables: Paytables,
): void {
  for (const bet of sideBets)
    bet.result = settleSideBet(bet.type, bet.amount, [first, second, upcard], paytables);
}

/** Decides every stake of a seat against the dealer's finished hand. */
export function settleSeat(rules: Rules, seat: Seat, dealer: Hand, paytables: Paytables): void {
  const returnsAddedStakes = dealer.isBlackjack && rules.holeCard === 'no-peek-original-bets';
  for (let index = 0; index < seat.hands.length; index++) {
    const hand = seat.hands[index];
    settleHand(rules, hand, dealer);
    if (returnsAddedStakes) hand.payout += hand.id === 0 ? hand.bet - seat.bet : hand.bet;
  }
  if (dealer.isBlackjack) seat.insurancePayout = 3 * seat.insurance;
  if (seat.sideBets.length > 0) settleSideBets(seat, dealer.first, paytables);
}
