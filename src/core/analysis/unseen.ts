import { ACE, SUITS, TEN, valueOf } from '../engine/card.js';
import type { ShoeRules } from '../engine/shoe.js';
import { variantOf } from '../engine/variants/index.js';

export const CARD_VALUES: readonly number[] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

/** The cards of each value in a shoe, ace first. */
export function freshCounts(rules: ShoeRules): number[] {
  const counts = CARD_VALUES.map(() => 0);
  for (const card of variantOf(rules).deck) counts[valueOf(card) - ACE] += rules.decks;
  return counts;
}

/** The chance that a card is of the rank of `shown` ten-value cards, all of one rank, if it is worth ten. */
export function shareOfTensInRank(rules: ShoeRules, shown: number): number {
  return (SUITS.length * rules.decks - shown) / (freshCounts(rules)[TEN - ACE] - shown);
}

/** Every two values, the lower first. */
export const TWO_VALUES: readonly (readonly number[])[] = CARD_VALUES.flatMap((first) =>
  CARD_VALUES.slice(first - ACE).map((second) => [first, second]),
);

/** The cards that the player cannot see, hole card included. A search takes cards out and puts them back. */
export class Unseen {
  /** Indexed by card value. The typical shoe of a true count has fractions of cards. */
  readonly counts = new Float64Array(TEN + 1);
  size = 0;

  /** `counts` are ace first. */
  constructor(counts: readonly number[]) {
    this.counts.set(counts, ACE);
    for (const count of counts) this.size += count;
  }

  chanceOf(value: number): number {
    return this.counts[value] / this.size;
  }

  /** The chance that the next one or two cards have these values, in any order. */
  chanceOfAll([first, second]: readonly number[]): number {
    if (second === undefined) return this.chanceOf(first);
    const inOneOrder = this.chanceOf(first) * this.without([first], () => this.chanceOf(second));
    return first === second ? inOneOrder : 2 * inOneOrder;
  }

  take(value: number): void {
    this.counts[value]--;
    this.size--;
  }

  putBack(value: number): void {
    this.counts[value]++;
    this.size++;
  }

  /** Runs `look` with some cards out. */
  without<Result>(values: readonly number[], look: () => Result): Result {
    for (const value of values) this.take(value);
    const result = look();
    for (const value of values) this.putBack(value);
    return result;
  }
}
