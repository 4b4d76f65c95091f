import { type Card, SUITS, TEN } from '../engine/card.js';
import { PlayerHand } from '../engine/hand.js';
import { hasChoice, whyIllegal, whyNotSplit } from '../engine/legality.js';
import type { Rules } from '../engine/rules.js';
import { Seat } from '../engine/seat.js';
import { waitsForDealer } from '../engine/settlement.js';
import { variantOf } from '../engine/variants/index.js';
import { type Holding, SHAPE_LIMIT } from './holding.js';
import { cardOf, meanOverSuits, NO_SUITS_SEEN, SPADES, type Suits } from './suits.js';

/** The actions that leave the player with the one hand. */
export const PLAYS = ['stand', 'hit', 'double', 'surrender', 'rescue'] as const;
export type Play = (typeof PLAYS)[number];
export type PlayValues = Partial<Record<Play, number>>;

/** What rides on a hand, in bets. */
export interface Stake {
  bet: number;
  freeBet: number;
  doubles: number;
}

export const ONE_BET: Stake = { bet: 1, freeBet: 0, doubles: 0 };
export const ONE_FREE_BET: Stake = { bet: 0, freeBet: 1, doubles: 0 };

interface Terms {
  stake: Stake;
  /** The value of the pair that the hand was split from. */
  splitFrom: number | null;
  /** The player's balance, in bets. */
  funds: number;
  suits: Suits;
}

export const ANY_BET = { seat: 1, amount: 2 };
const ANY_SEAT = new Seat(ANY_BET);
const QUEEN = cardOf(TEN, 0) - 1;

/** The bits of what the engine says of a holding. */
const [STAND, HIT, DOUBLE, SURRENDER, RESCUE, ENDS, WAITS] = [1, 2, 4, 8, 16, 32, 64];
const PLAY_BITS: Record<Play, number> = {
  stand: STAND,
  hit: HIT,
  double: DOUBLE,
  surrender: SURRENDER,
  rescue: RESCUE,
};

/** All that matters about a hand but its cards' values. It puts each holding to the engine on those terms. */
export class HandTerms {
  readonly stake: Stake;
  private readonly splitFrom: number | null;
  private readonly funds: number;
  private readonly suits: Suits;
  /** Takes each holding's cards in turn, which is quicker than keeping a hand for each. */
  private readonly hand: PlayerHand;
  /** By shape, which is all that they depend on; 0 until the engine is asked, since standing is always allowed. */
  private readonly verdicts = new Uint8Array(SHAPE_LIMIT);
  private readonly splits: HandTerms[] = [];
  private paidDouble: HandTerms | undefined;
  private freeDouble: HandTerms | undefined;

  constructor(
    readonly rules: Rules,
    { stake = ONE_BET, splitFrom = null, funds = Infinity, suits = NO_SUITS_SEEN }: Partial<Terms> = {},
  ) {
    this.stake = stake;
    this.splitFrom = splitFrom;
    this.funds = funds;
    this.suits = suits;
    this.hand = new PlayerHand(0, 0, this.splitFrom !== null);
    this.hand.doubles = this.stake.doubles;
    // Blackjacks are valued apart, so here two cards that make 21 are only 21.
    this.hand.switched = true;
  }

  with(changes: Partial<Terms>): HandTerms {
    const { rules, stake, splitFrom, funds, suits } = this;
    return new HandTerms(rules, { stake, splitFrom, funds, suits, ...changes });
  }

  endsOn(holding: Holding): boolean {
    return this.holds(holding, ENDS);
  }

  /** Whether the player could make a play, were the hand not to end by itself. */
  allows(holding: Holding, play: Play): boolean {
    return this.holds(holding, PLAY_BITS[play]);
  }

  /** In bets. */
  cost(action: 'double' | 'split', holding: Holding): number {
    const isFree = variantOf(this.rules).isFree?.(action, this.handOf(holding));
    return isFree ? 0 : this.stake.bet + this.stake.freeBet;
  }

  afterDouble(holding: Holding): HandTerms {
    const cost = this.cost('double', holding);
    return cost > 0 ? (this.paidDouble ??= this.doubled(cost)) : (this.freeDouble ??= this.doubled(cost));
  }

  /** The terms of a hand that comes of splitting `pair`. Either card may begin it, so its suit counts as unknown. */
  afterSplit(pair: Holding): HandTerms {
    const { funds, suits } = this;
    const [splitFrom] = pair.values;
    return (this.splits[splitFrom] ??= this.with({
      splitFrom,
      funds: funds - this.cost('split', pair),
      suits: { held: [], seen: suits.seen },
    }));
  }

  /** How often in a row a hand that is one of `hands` can split these cards, if they keep pairing. */
  splitsOpen(holding: Holding, hands: number, sameRank = true): number {
    const { rules } = this;
    const cards = holding.values.map((value, index) =>
      value === TEN && index === 1 && !sameRank ? QUEEN : cardOf(value, 0),
    );
    const seat = new Seat(ANY_BET);
    const resplit = dealt(new PlayerHand(0, 0, true), cards);
    while (seat.hands.length < hands) seat.hands.push(resplit);
    let hand = dealt(new PlayerHand(0, 0, hands > 1), cards);
    while (whyNotSplit(rules, seat, hand) === null) seat.hands.push((hand = resplit));
    const cost = this.cost('split', holding);
    return Math.min(seat.hands.length - hands, cost > 0 ? Math.floor(this.funds / cost) : Infinity);
  }

  /** What each bet wins on a holding that need not wait for the dealer; null if it must. */
  sureWin(holding: Holding): number | null {
    const { rules, suits } = this;
    if (this.holds(holding, WAITS)) return null;
    if (!this.paysBySuit(holding)) return this.winOf(this.handOf(holding));
    return meanOverSuits(holding.values, suits, rules.decks, (cards) => this.winOfCards(cards));
  }

  paysBySuit(holding: Holding): boolean {
    if (!variantOf(this.rules).bonusOf) return false;
    const inMixedSuits = this.winOf(this.handOf(holding));
    return inMixedSuits !== this.winOfCards(holding.values.map((value) => cardOf(value, SPADES)));
  }

  private holds(holding: Holding, bit: number): boolean {
    return ((this.verdicts[holding.shape] ||= this.verdictOn(holding)) & bit) !== 0;
  }

  private verdictOn(holding: Holding): number {
    const { rules } = this;
    const hand = this.handOf(holding);
    let verdict = (hasChoice(rules, ANY_SEAT, hand) ? 0 : ENDS) | (waitsForDealer(rules, hand) ? WAITS : 0);
    for (let index = 0; index < PLAYS.length; index++)
      if (whyIllegal(rules, 'playing', ANY_SEAT, hand, PLAYS[index]) === null)
        verdict |= PLAY_BITS[PLAYS[index]];
    return verdict & DOUBLE && this.cost('double', holding) > this.funds ? verdict ^ DOUBLE : verdict;
  }

  private winOfCards(cards: readonly Card[]): number {
    return this.winOf(dealt(this.hand, cards));
  }

  private winOf(hand: PlayerHand): number {
    const bonus = variantOf(this.rules).bonusOf?.(hand);
    return bonus ? bonus.win / bonus.per : 1;
  }

  private doubled(cost: number): HandTerms {
    const { bet, freeBet, doubles } = this.stake;
    const free = bet + freeBet - cost;
    const stake = { bet: bet + cost, freeBet: freeBet + free, doubles: doubles + 1 };
    return this.with({ stake, funds: this.funds - cost });
  }

  /** In mixed suits. The card that was split comes first, as it does at the table. */
  private handOf(holding: Holding): PlayerHand {
    const { hand } = this;
    const { values } = holding;
    const first = Math.max(values.indexOf(this.splitFrom ?? 0), 0);
    hand.clear();
    for (let index = 0; index < values.length; index++) {
      hand.add(cardOf(values[(first + index) % values.length], index % SUITS.length));
    }
    return hand;
  }
}

function dealt(hand: PlayerHand, cards: readonly Card[]): PlayerHand {
  hand.clear();
  for (const card of cards) hand.add(card);
  return hand;
}
