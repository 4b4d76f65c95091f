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
  /** The pair that was dealt, once a split has parted it. */
  private splitPair: readonly Card[] | null = null;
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

  /** The two cards that were dealt, which decide side bets. */
  get firstCards(): readonly Card[] {
    return this.splitPair ?? this.hands[0].cards.slice(0, 2);
  }

  get maxInsurance(): number {
    return (this.bet * this.startingHands) / 2;
  }

  get wagered(): number {
    const { hands, sideBets } = this;
    let total = this.insurance;
    for (let index = 0; index < hands.length; index++) total += hands[index].bet;
    for (let index = 0; index < sideBets.length; index++) total += sideBets[index].amount;
    return total;
  }

  get payout(): number {
    const { hands, sideBets } = this;
    let total = this.insurancePayout;
    for (let index = 0; index < hands.length; index++) total += hands[index].payout;
    for (let index = 0; index < sideBets.length; index++) total += sideBets[index].result?.payout ?? 0;
    return total;
  }

  /** Goes back to the stakes that it began with, and no cards. */
  restake(): void {
    const { hands, sideBets } = this;
    if (hands.length > this.startingHands) this.hands = this.newHands();
    else for (let index = 0; index < hands.length; index++) hands[index].restake(this.bet);
    this.splitPair = null;
    this.insurance = this.insurancePayout = 0;
    for (let index = 0; index < sideBets.length; index++) sideBets[index].result = null;
  }

  /** Parts the pair at `index` into two hands of one card, and returns the new one, which has no stake yet. */
  split(index: number): PlayerHand {
    const pair = this.hands[index];
    this.splitPair ??= pair.cards;
    const kept = new PlayerHand(pair.id, 0, true, pair.origin);
    const added = new PlayerHand(this.hands.length, 0, true, pair.origin);
    kept.stake(pair.bet, pair.freeBet);
    kept.add(pair.first);
    added.add(pair.second);
    this.hands.splice(index, 1, kept, added);
    return added;
  }

  /** Swaps the second cards of its two hands. */
  switchCards(): void {
    const dealt = this.hands.map(({ cards }) => cards);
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
