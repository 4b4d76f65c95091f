import type { Card } from './card.js';
import { PlayerHand } from './hand.js';
import { SIDE_BET_TYPES, type SideBetResult, type SideBetStakes, type SideBetType } from './side-bets.js';

export interface Bet {
  seat: number;
  amount: number;
  sideBets?: SideBetStakes;
}

export interface SideBet {
  type: SideBetType;
  amount: number;
  result: SideBetResult | null;
}

const NO_SIDE_BETS: readonly SideBet[] = [];

/** One seat's stakes and hands in one round. */
export class Seat {
  readonly number: number;
  readonly bet: number;
  readonly sideBets: readonly SideBet[];
  /** In playing order. */
  readonly hands: PlayerHand[];
  /** Side bets are decided by the first two cards, which a split parts. */
  firstCard: Card = 0;
  secondCard: Card = 0;
  insurance = 0;
  insurancePayout = 0;

  constructor({ seat, amount, sideBets }: Bet) {
    this.number = seat;
    this.bet = amount;
    this.hands = [new PlayerHand(0, amount, false)];
    this.sideBets = sideBets ? listSideBets(sideBets) : NO_SIDE_BETS;
  }

  get wagered(): number {
    let total = this.insurance;
    for (const hand of this.hands) total += hand.bet;
    for (const sideBet of this.sideBets) total += sideBet.amount;
    return total;
  }

  get payout(): number {
    let total = this.insurancePayout;
    for (const hand of this.hands) total += hand.payout;
    for (const sideBet of this.sideBets) total += sideBet.result?.payout ?? 0;
    return total;
  }

  /** Goes back to the stakes that it began with, and no cards. */
  restake(): void {
    if (this.hands.length === 1) this.hands[0].restake(this.bet);
    else this.hands.splice(0, this.hands.length, new PlayerHand(0, this.bet, false));
    this.insurance = this.insurancePayout = 0;
    for (const sideBet of this.sideBets) sideBet.result = null;
  }

  /** Parts the pair at `index` into two hands of one card, and returns the new one. */
  split(index: number): PlayerHand {
    const pair = this.hands[index];
    const kept = new PlayerHand(pair.id, pair.bet, true);
    const added = new PlayerHand(this.hands.length, pair.bet, true);
    kept.add(pair.cards[0]);
    added.add(pair.cards[1]);
    this.hands.splice(index, 1, kept, added);
    return added;
  }
}

export function listSideBets(stakes: SideBetStakes): SideBet[] {
  const sideBets: SideBet[] = [];
  for (const type of SIDE_BET_TYPES) {
    const amount = stakes[type];
    if (amount) sideBets.push({ type, amount, result: null });
  }
  return sideBets;
}
