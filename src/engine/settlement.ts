import type { Hand, Outcome, PlayerHand } from './hand.js';
import { BLACKJACK_ODDS, type Rules, TIE_SHARE } from './rules.js';
import type { Seat } from './seat.js';
import { settleSideBet } from './side-bets.js';

function outcomeOf(rules: Rules, hand: PlayerHand, dealer: Hand): Outcome {
  if (hand.tookEvenMoney) return 'even-money';
  if (hand.surrendered && (!dealer.isBlackjack || rules.surrender === 'early')) return 'surrender';
  if (hand.isBlackjack) return dealer.isBlackjack ? rules.blackjackTie : 'blackjack';
  if (hand.isBust) return 'bust';
  if (dealer.isBlackjack) return 'lose';
  if (dealer.isBust || hand.total > dealer.total) return 'win';
  return hand.total === dealer.total ? 'push' : 'lose';
}

function payoutOf(rules: Rules, hand: PlayerHand, outcome: Outcome): number {
  switch (outcome) {
    case 'win':
    case 'even-money':
      return 2 * hand.bet;
    case 'blackjack': {
      const { win, per } = BLACKJACK_ODDS[rules.blackjackPays];
      return hand.bet + (hand.bet * win) / per;
    }
    case 'push':
      return hand.isBlackjack ? hand.bet : hand.bet * TIE_SHARE[rules.tieReturns];
    case 'surrender':
      return hand.bet / 2;
    case 'lose':
    case 'bust':
      return 0;
  }
}

/** Decides every stake of a seat against the dealer's finished hand. */
export function settleSeat(rules: Rules, seat: Seat, dealer: Hand): void {
  const returnsAddedStakes = dealer.isBlackjack && rules.holeCard === 'no-peek-original-bets';
  for (const hand of seat.hands) {
    hand.outcome = outcomeOf(rules, hand, dealer);
    hand.payout = payoutOf(rules, hand, hand.outcome);
    if (returnsAddedStakes) hand.payout += hand.id === 0 ? hand.bet - seat.bet : hand.bet;
  }
  if (dealer.isBlackjack) seat.insurancePayout = 3 * seat.insurance;
  for (const sideBet of seat.sideBets) {
    sideBet.result = settleSideBet(sideBet.type, sideBet.amount, [
      seat.firstCard,
      seat.secondCard,
      dealer.cards[0],
    ]);
  }
}
