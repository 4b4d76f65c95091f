import { ACE, TEN } from '../engine/card.js';

/** Above the `id` of every holding. */
export const ID_LIMIT = 3200;

/** Five bits for each value: no hand holds 32 of one, and ten such fields fit in a double. */
const KEY_UNITS = Array.from({ length: TEN + 1 }, (_, value) => 32 ** (value - 1));

/** Room for a number for each holding, by `id`. All start as NaN. */
export function tableByHolding(): Float64Array {
  return new Float64Array(ID_LIMIT).fill(NaN);
}

/**
 * The card values of a hand, in no order. Equal holdings are one object, so that results can be kept by
 * holding. About 3,000 of them are not bust, and all the others are `Holding.BUST`.
 */
export class Holding {
  private static count = 0;
  private static readonly byKey = new Map<number, Holding>();
  static readonly EMPTY = new Holding([], 0, 0);
  static readonly BUST = new Holding([], 22, -1);

  readonly id = Holding.count++;
  readonly total: number;
  readonly soft: boolean;
  private readonly successors = new Array<Holding | undefined>(TEN + 1);

  private constructor(
    /** Lowest first. */
    readonly values: readonly number[],
    /** With every ace as 1. */
    readonly hardTotal: number,
    private readonly key: number,
  ) {
    this.soft = hardTotal <= 11 && values.includes(ACE);
    this.total = this.soft ? hardTotal + 10 : hardTotal;
  }

  static of(values: readonly number[]): Holding {
    return values.reduce((holding, value) => holding.plus(value), Holding.EMPTY);
  }

  /** A blackjack, unless it comes from a split. */
  get isTwoCard21(): boolean {
    return this.total === 21 && this.values.length === 2;
  }

  plus(value: number): Holding {
    return (this.successors[value] ??= this.findSuccessor(value));
  }

  private findSuccessor(value: number): Holding {
    if (this.hardTotal + value > 21) return Holding.BUST;
    const key = this.key + KEY_UNITS[value];
    let successor = Holding.byKey.get(key);
    if (!successor) {
      const larger = this.values.findLastIndex((held) => held <= value) + 1;
      const values = this.values.toSpliced(larger, 0, value);
      successor = new Holding(values, this.hardTotal + value, key);
      Holding.byKey.set(key, successor);
    }
    return successor;
  }
}

export const TWO_CARD_21 = Holding.of([ACE, TEN]);
