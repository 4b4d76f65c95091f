import { ACE, TEN } from '../engine/card.js';

export const CARD_VALUES: readonly number[] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

/** The cards of each value in a run of whole suits, ace first. */
export function countsOfSuits(suits: number): number[] {
  return CARD_VALUES.map((value) => (value === TEN ? 4 * suits : suits));
}

export function freshCounts(decks: number): number[] {
  return countsOfSuits(4 * decks);
}

/** The cards that the player cannot see, hole card included. A search takes cards out and puts them back. */
export class Unseen {
  /** Indexed by card value. */
  readonly counts = new Int32Array(TEN + 1);
  size = 0;

  /** `counts` are ace first. */
  constructor(counts: readonly number[]) {
    this.counts.set(counts, ACE);
    for (const count of counts) this.size += count;
  }

  chanceOf(value: number): number {
    return this.counts[value] / this.size;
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
