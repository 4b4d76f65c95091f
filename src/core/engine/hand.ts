import { ACE, type Card, valueOf } from './card.js';

export const OUTCOMES = [
  'blackjack',
  'win',
  'push',
  'lose',
  'bust',
  'surrender',
  'even-money',
  'charlie',
  'bonus',
  'rescue',
] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** Cards and what they add up to. */
export class Hand {
  cardCount = 0;
  total = 0;
  /** With every ace as 1. */
  hardTotal = 0;
  /** What an ace adds by counting as 11, if the hand has one. */
  private aceExtra = 0;
  /** Begins with its cards. A cleared hand writes over the old ones, which is quicker than removing them. */
  private readonly places: Card[] = [];

  // Written out because V8 calls a default constructor slowly from a subclass.
  constructor() {}

  add(card: Card): void {
    const value = valueOf(card);
    const hardTotal = (this.hardTotal += value);
    this.places[this.cardCount++] = card;
    if (value === ACE) this.aceExtra = 10;
    const softTotal = hardTotal + this.aceExtra;
    this.total = softTotal <= 21 ? softTotal : hardTotal;
  }

  clear(): void {
    this.cardCount = this.total = this.hardTotal = this.aceExtra = 0;
  }

  get cards(): Card[] {
    return this.places.slice(0, this.cardCount);
  }

  /** This and `second` are for a hand that is known to hold so many. */
  get first(): Card {
    return this.places[0];
  }

  get second(): Card {
    return this.places[1];
  }

  get soft(): boolean {
    return this.total > this.hardTotal;
  }

  get isBust(): boolean {
    return this.total > 21;
  }

  get isBlackjack(): boolean {
    return this.total === 21 && this.cardCount === 2;
  }
}

export function handOf(cards: readonly Card[]): Hand {
  const hand = new Hand();
  for (const card of cards) hand.add(card);
  return hand;
}

/** A hand with a stake on it. */
export class PlayerHand extends Hand {
  /** The house's chips on the hand, which win like the player's but are never paid out themselves. */
  freeBet = 0;
  doubles = 0;
  ended = false;
  surrendered = false;
  rescued = false;
  switched = false;
  tookEvenMoney = false;
  outcome: Outcome | null = null;
  bonus: string | null = null;
  payout = 0;

  constructor(
    readonly id: number,
    /** The player's own chips on the hand. */
    public bet: number,
    readonly fromSplit: boolean,
    /** The id of the hand, as dealt, that this one is or was split from. */
    readonly origin = 0,
  ) {
    super();
  }

  restake(bet: number): void {
    this.clear();
    this.bet = bet;
    this.ended = this.surrendered = this.rescued = this.switched = this.tookEvenMoney = false;
    this.outcome = this.bonus = null;
    this.freeBet = this.doubles = this.payout = 0;
  }

  /** What a win is reckoned on, and what a double or a split must match. */
  get atPlay(): number {
    return this.bet + this.freeBet;
  }

  /** Adds chips: the player's `paid`, and the house's `free`. */
  stake(paid: number, free: number): void {
    this.bet += paid;
    this.freeBet += free;
  }

  override get isBlackjack(): boolean {
    return this.total === 21 && this.cardCount === 2 && !this.fromSplit && !this.switched;
  }

  get isSplitAce(): boolean {
    return this.fromSplit && valueOf(this.first) === ACE;
  }
}
