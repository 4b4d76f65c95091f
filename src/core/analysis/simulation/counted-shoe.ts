import { ACE, type Card, FULL_DECK, valueOf } from '../../engine/card.js';
import type { Rules } from '../../engine/rules.js';
import type { CardSource, Shoe } from '../../engine/shoe.js';
import { variantOf } from '../../engine/variants/index.js';
import { CARDS_IN_A_TRUE_COUNT, sumOverCards, TAG_PARTS, type Tags } from '../counting/systems.js';
import { freshCounts } from '../unseen.js';

/** Deals from a shoe, and keeps the count of what it deals. Tags and the running count are in `TAG_PARTS`. */
export class CountedShoe implements CardSource {
  private readonly tagsByCard: Int16Array;
  private readonly firstCount: number;
  private readonly holeCards: number;
  private shoe!: Shoe;
  private runningCount = 0;
  private lastTag = 0;
  private holeTag = 0;

  constructor(rules: Rules, tags: Tags) {
    const parts = tags.map((tag) => Math.round(tag * TAG_PARTS));
    this.tagsByCard = Int16Array.from(FULL_DECK, (card) => parts[valueOf(card) - ACE]);
    // The `| 0` keeps out -0, which would make every sum a double.
    this.firstCount = -sumOverCards(freshCounts(rules), parts) | 0;
    this.holeCards = variantOf(rules).dealerShowsBoth ? 0 : 1;
  }

  /** Starts the count of a full shoe. */
  begin(shoe: Shoe): void {
    this.shoe = shoe;
    this.runningCount = this.firstCount;
  }

  draw(): Card {
    const card = this.shoe.draw();
    this.runningCount += this.lastTag = this.tagsByCard[card];
    return card;
  }

  /** For the moment after a deal, whose last card is the hole card. */
  noteHoleCard(): void {
    if (this.holeCards > 0) this.holeTag = this.lastTag;
  }

  get trueCountBetweenRounds(): number {
    return this.trueCountWithout(0, 0);
  }

  get trueCountInPlay(): number {
    return this.trueCountWithout(this.holeCards, this.holeTag);
  }

  private trueCountWithout(hiddenCards: number, hiddenTags: number): number {
    const left = this.shoe.size - this.shoe.cardsDealt;
    // A shoe that runs dry finishes the round from its discards, and that shuffle ends the count.
    if (left <= 0) return 0;
    const running = this.runningCount - hiddenTags;
    return Math.floor((running * CARDS_IN_A_TRUE_COUNT) / ((left + hiddenCards) * TAG_PARTS)) | 0;
  }
}
