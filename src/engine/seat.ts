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
  /** What each starting hand is staked. */
  readonly bet: number;
  readonly sideBets: readonly SideBet[];
  /** In playing order. */
  hands: PlayerHand[];
  /** Side bets are decided by the first two cards, which a split parts. */
  firstCard: Card = 0;
  secondCard: Card = 0;
  insurance = 0;
  insurancePayout = 0;

  constructor(
    { seat, amount, sideBets }: Bet,
    private readonly startingHands = 1,
  ) {
    this.number = seat;
    this.bet = amount;
    this.hands = this.newHands();
    this.sideBets = sideBets ? listSideBets(sideBets) : NO_SIDE_BETS;
  }

  get maxInsurance(): number {
    return (this.bet * this.startingHands) / 2;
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
    if (this.hands.length > this.startingHands) this.hands = this.newHands();
    else for (const hand of this.hands) hand.restake(this.bet);
    this.insurance = this.insurancePayout = 0;
    for (const sideBet of this.sideBets) sideBet.result = null;
  }

  /** Parts the pair at `index` into two hands of one card, and returns the new one, which has no stake yet. */
  split(index: number): PlayerHand {
    const pair = this.hands[index];
    const kept = new PlayerHand(pair.id, 0, true, pair.origin);
    const added = new PlayerHand(this.hands.length, 0, true, pair.origin);
    kept.stake(pair.bet, pair.freeBet);
    kept.add(pair.cards[0]);
    added.add(pair.cards[1]);
    this.hands.splice(index, 1, kept, added);
    return added;
  }

  /** Swaps the second cards of its two hands. */
  switchCards(): void {
    const dealt = this.hands.map(({ cards }) => [...cards]);
    for (const hand of this.hands) {
      hand.clear();
      hand.add(dealt[hand.id][0]);
      hand.add(dealt[1 - hand.id][1]);
      hand.switched = true;
    }
  }

  /** How many hands the starting hand `origin` has become. */
  handsFrom(origin: number): number {
    let count = 0;
    for (const hand of this.hands) if (hand.origin === origin) count++;
    return count;
  }

  private newHands(): PlayerHand[] {
    const hands: PlayerHand[] = [];
    for (let id = 0; id < this.startingHands; id++) hands.push(new PlayerHand(id, this.bet, false, id));
    return hands;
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
