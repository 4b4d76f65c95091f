import { ACE, TEN } from '../engine/card.js';

/** Above the `id` of every holding. */
export const ID_LIMIT = 3200;

/** Above the `shape` of every holding. */
export const SHAPE_LIMIT = 22 * 2 * 22;

const ROW = TEN + 1;

/** Room for a number for each holding, by `id`. All start as NaN. */
export function tableByHolding(): Float64Array {
  return new Float64Array(ID_LIMIT).fill(NaN);
}

/**
 * The card values of a hand, in no order. Equal holdings are one object, so that results can be kept by
 * holding. About 3,000 of them are not bust, and all the others are `Holding.BUST`.
 */
export class Holding {
  static readonly BUST = new Holding(0, null, 0, 22);
  static readonly EMPTY = new Holding(1, null, 0, 0);
  private static readonly all = [Holding.BUST, Holding.EMPTY];
  /** By `id` and then by value: the `id` of the holding with that card added. */
  private static readonly successors = new Uint16Array(ID_LIMIT * ROW);

  /** Lowest first. */
  readonly values: readonly number[];
  readonly total: number;
  readonly soft: boolean;
  /** The same for all holdings of one total, softness and number of cards. */
  readonly shape: number;

  private constructor(
    readonly id: number,
    /** All but one copy of the `highest` value. */
    readonly lower: Holding | null,
    readonly highest: number,
    /** With every ace as 1. */
    readonly hardTotal: number,
  ) {
    this.values = lower ? lower.values.toSpliced(lower.values.length, 0, highest) : [];
    this.soft = hardTotal <= 11 && this.values[0] === ACE;
    this.total = this.soft ? hardTotal + 10 : hardTotal;
    this.shape = (this.values.length * 2 + Number(this.soft)) * 22 + this.total;
  }

  static of(values: readonly number[]): Holding {
    return values.reduce((holding, value) => holding.plus(value), Holding.EMPTY);
  }

  /** A blackjack, unless it comes from a split. */
  get isTwoCard21(): boolean {
    return this.total === 21 && this.values.length === 2;
  }

  plus(value: number): Holding {
    return Holding.all[Holding.successors[this.id * ROW + value]];
  }

  /** At once, since making them on demand would bloat every search that V8 compiles. */
  private static makeAll(): void {
    const { all, successors } = Holding;
    // Each is made in one way only, from its lowest card up. The other ways to it are filled in after.
    for (let id = Holding.EMPTY.id; id < all.length; id++) {
      const { highest, hardTotal } = all[id];
      for (let value = highest || ACE; value <= TEN && hardTotal + value <= 21; value++) {
        successors[id * ROW + value] = all.length;
        all.push(new Holding(all.length, all[id], value, hardTotal + value));
      }
    }
    for (const { id, lower, highest, hardTotal } of all) {
      for (let value = ACE; value < highest && hardTotal + value <= 21; value++)
        successors[id * ROW + value] = successors[successors[lower!.id * ROW + value] * ROW + highest];
    }
  }

  static {
    Holding.makeAll();
  }
}

export const TWO_CARD_21 = Holding.of([ACE, TEN]);
