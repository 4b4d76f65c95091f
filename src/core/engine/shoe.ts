import type { Card } from './card.js';
import { reachesCutCard, type Rules } from './rules.js';
import { SeededWords, type Words } from './seeded-words.js';
import { variantOf } from './variants/index.js';

export interface CardSource {
  draw(): Card;
}

const WORD_RANGE = 2 ** 32;

/** The rules that say which cards a shoe holds. */
export type ShoeRules = Pick<Rules, 'decks' | 'variant'>;

export function shoeSize(rules: ShoeRules): number {
  return rules.decks * variantOf(rules).deck.length;
}

export function cardsInADeal(rules: ShoeRules, seats: number): number {
  return 2 * (seats * variantOf(rules).startingHands + 1);
}

/** Whether a round can begin with cards already dealt, which can then be counted. */
export function dealsPastOneRound(rules: Rules, seats = 1): boolean {
  return !reachesCutCard(cardsInADeal(rules, seats), shoeSize(rules), rules.penetrationPercent);
}

/** Every card of a shoe before it is shuffled: one ordered deck after another. */
function orderedShoe(rules: ShoeRules): Uint8Array {
  const { deck } = variantOf(rules);
  const cards = new Uint8Array(shoeSize(rules));
  cards.set(deck);
  for (let filled = deck.length; filled < cards.length; filled *= 2) cards.copyWithin(filled, 0, filled);
  return cards;
}

/** Shuffles one card at a time, so that a round costs only the cards that it draws. */
export class Shoe<Source extends Words = Words> implements CardSource {
  readonly size: number;
  cardsDealt = 0;
  private cards: Uint8Array;
  private position = 0;
  private roundStart = 0;
  private drawnBeforeRefill: Card[] = [];

  constructor(
    private readonly rules: ShoeRules,
    private readonly words: Source,
  ) {
    this.cards = orderedShoe(rules);
    this.size = this.cards.length;
  }

  /** A committed shoe as it stands for a round that begins now. Drawing from it leaves this one alone. */
  forNextRound(this: Shoe<SeededWords>): Shoe<SeededWords> {
    const copy = new Shoe(this.rules, this.words.copy());
    copy.cards = this.cards.slice();
    copy.cardsDealt = this.cardsDealt;
    copy.position = copy.roundStart = this.position;
    return copy;
  }

  /** The cards drawn since the shuffle or the last refill, in order. It is no copy. */
  get drawn(): ArrayLike<Card> {
    return this.cards.subarray(0, this.position);
  }

  /** Marks where a round begins: a refill leaves out the cards drawn since. */
  beginRound(): void {
    this.roundStart = this.position;
  }

  /**
   * Takes every card back, in whatever order they lie: drawing shuffles them afresh. It spares the simulator
   * a new shoe for each round, but nobody could recompute the cards of a committed shoe after it.
   */
  gather(): void {
    if (this.cardsDealt > this.size) this.cards = orderedShoe(this.rules);
    this.drawnBeforeRefill = [];
    this.cardsDealt = this.position = this.roundStart = 0;
  }

  draw(): Card {
    if (this.position === this.cards.length) this.refill();
    const { cards, position } = this;
    const chosen = position + this.below(cards.length - position);
    const card = cards[chosen];
    cards[chosen] = cards[position];
    cards[position] = card;
    this.position++;
    this.cardsDealt++;
    return card;
  }

  /** Whether the shoe is retired if the round ends now. One that ran dry has always dealt enough. */
  isSpent(penetrationPercent: number): boolean {
    return reachesCutCard(this.cardsDealt, this.size, penetrationPercent);
  }

  private below(bound: number): number {
    // The shifts change no value: they let the compiler work in integers instead of doubles.
    const word = this.words.next() >>> 0;
    const remainder = (word % (bound >>> 0)) >>> 0;
    // A word is biased if its run of `bound` words is cut short by the end of the range.
    return (word - remainder) >>> 0 <= (WORD_RANGE - bound) >>> 0 ? remainder : this.below(bound);
  }

  private refill(): void {
    this.drawnBeforeRefill.push(...this.cards.subarray(this.roundStart));
    const ordered = orderedShoe(this.rules);
    const left = [...ordered];
    for (const card of this.drawnBeforeRefill) {
      const first = left.indexOf(card);
      if (first >= 0) left.splice(first, 1);
    }
    this.cards = left.length > 0 ? Uint8Array.from(left) : ordered;
    this.position = 0;
    this.roundStart = 0;
  }
}

/** A committed shoe as it stands at the start of the round that draws card number `firstCard`. */
export function shoeAt(
  rules: ShoeRules,
  serverSeed: string,
  clientSeed: string,
  firstCard: number,
): Shoe<SeededWords> {
  const shoe = new Shoe(rules, new SeededWords(serverSeed, clientSeed));
  while (shoe.cardsDealt < firstCard) shoe.draw();
  shoe.beginRound();
  return shoe;
}

/** Gives the stacked cards first, then those of `rest`. */
export class StackedCards implements CardSource {
  drawn = 0;

  constructor(
    private readonly stacked: readonly Card[],
    private readonly rest?: CardSource,
  ) {}

  draw(): Card {
    if (this.drawn < this.stacked.length) return this.stacked[this.drawn++];
    if (!this.rest) throw new RangeError(`the round needs more than ${this.stacked.length} cards`);
    return this.rest.draw();
  }
}
