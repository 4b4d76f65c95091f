import { type Card, DECK_SIZE } from './card.js';
import { reachesCutCard, RULE_RANGES } from './rules.js';
import { SeededWords, type Words } from './seeded-words.js';

export interface CardSource {
  draw(): Card;
}

const WORD_RANGE = 2 ** 32;
const ORDERED_DECKS = Uint8Array.from({ length: RULE_RANGES.decks.max * DECK_SIZE }, (_, i) => i % DECK_SIZE);

/** Shuffles one card at a time, so that a round costs only the cards that it draws. */
export class Shoe<Source extends Words = Words> implements CardSource {
  readonly size: number;
  cardsDealt = 0;
  private cards: Uint8Array;
  private position = 0;
  private roundStart = 0;
  private drawnBeforeRefill: Card[] = [];

  constructor(
    decks: number,
    private readonly words: Source,
  ) {
    this.size = decks * DECK_SIZE;
    this.cards = ORDERED_DECKS.slice(0, this.size);
  }

  /** A committed shoe as it stands for a round that begins now. Drawing from it leaves this one alone. */
  forNextRound(this: Shoe<SeededWords>): Shoe<SeededWords> {
    const copy = new Shoe(this.size / DECK_SIZE, this.words.copy());
    copy.cards = this.cards.slice();
    copy.cardsDealt = this.cardsDealt;
    copy.position = copy.roundStart = this.position;
    return copy;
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
    if (this.cardsDealt > this.size) this.cards = ORDERED_DECKS.slice(0, this.size);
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
    for (;;) {
      // The shifts change no value: they let the compiler divide integers instead of doubles.
      const word = this.words.next() >>> 0;
      const remainder = (word % (bound >>> 0)) >>> 0;
      // A word is biased if its run of `bound` words is cut short by the end of the range.
      if (word - remainder + bound <= WORD_RANGE) return remainder;
    }
  }

  private refill(): void {
    this.drawnBeforeRefill.push(...this.cards.subarray(this.roundStart));
    const ordered = ORDERED_DECKS.slice(0, this.size);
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
  decks: number,
  serverSeed: string,
  clientSeed: string,
  firstCard: number,
): Shoe<SeededWords> {
  const shoe = new Shoe(decks, new SeededWords(serverSeed, clientSeed));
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
