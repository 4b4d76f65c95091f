import { ACE, TEN } from '../engine/card.js';
import { dealerDraws, type Rules } from '../engine/rules.js';
import { variantOf } from '../engine/variants/index.js';
import { Holding, ID_LIMIT } from './holding.js';
import type { Unseen } from './unseen.js';

/** More cards than a dealer can draw. */
const MAX_DRAWS = 16;

/** A set's low part has the values up to this one, which measures quickest. */
const HIGHEST_LOW = 2;

/** The cards that the dealer draws, and in how many orders they can come. */
interface Finish {
  drawn: Holding;
  orders: number;
}

/** The finishes that reach one total with one number of cards. */
interface LikeFinishes {
  total: number;
  draws: number;
  finishes: Finish[];
}

/** The ways to finish that keep some hand from winning, blackjack aside. The highest totals come first. */
function finishesFrom(rules: Rules, shown: Holding): LikeFinishes[] {
  const highest = variantOf(rules).dealerPushesOn ?? 21;
  const byKind = new Map<number, LikeFinishes>();
  const orders = new Int32Array(ID_LIMIT);
  orders[Holding.EMPTY.id] = 1;
  // Fewer cards come first, so a holding's orders are all counted before its turn.
  const reached = [Holding.EMPTY];
  for (let index = 0; index < reached.length; index++) {
    const drawn = reached[index];
    const hardTotal = shown.hardTotal + drawn.hardTotal;
    const soft = hardTotal <= 11 && (shown.soft || drawn.soft);
    const total = soft ? hardTotal + 10 : hardTotal;
    if (dealerDraws(rules, total, soft)) {
      for (let value = ACE; value <= TEN && hardTotal + value <= highest; value++) {
        const next = drawn.plus(value);
        if (orders[next.id] === 0) reached.push(next);
        orders[next.id] += orders[drawn.id];
      }
    } else if (total !== 21 || shown.values.length + drawn.values.length > 2) {
      const draws = drawn.values.length;
      const kind = total * MAX_DRAWS + draws;
      if (!byKind.has(kind)) byKind.set(kind, { total, draws, finishes: [] });
      byKind.get(kind)!.finishes.push({ drawn, orders: orders[drawn.id] });
    }
  }
  return [...byKind.values()].sort((a, b) => b.total - a.total);
}

/** The place in `copiesLeft` of the last of these cards. */
function lastCardOf({ values, highest }: Holding): number {
  return highest * MAX_DRAWS + values.length - 1 - values.indexOf(highest);
}

/** Two places in one number, which spares the innermost loops a look-up. */
const pack = (first: number, second: number): number => (first << 16) | second;

/** The chance of each way for the dealer to keep a total from winning, blackjack aside. */
export interface Threats {
  higher: number;
  equal: number;
  pushingBust: number;
}

/** A run of sets that have the same total and the same number of cards. */
interface Group {
  total: number;
  draws: number;
  /** Where the group's sets end, and where the parts that they need end. */
  setsEnd: number;
  partsEnd: number;
}

/**
 * Every way for the dealer to stand, or to push with a bust, from the cards that show.
 *
 * All orders of the same cards are equally likely, so each set of cards is weighed once. A set is a part of low
 * cards and a part of high ones, and a part is a smaller part and one more card: sets share those multiplications.
 * The highest totals come first, since most hands that stand need to know of no others.
 */
export class DealerDraws {
  private static readonly built = new Map<string, DealerDraws>();

  private readonly groups: Group[] = [];
  /** For each part, a `pack` of the part before it and of its last card as an index into `copiesLeft`. */
  private readonly parts: Int32Array;
  /** For each set, a `pack` of its low part and its high part. */
  private readonly sets: Int32Array;
  private readonly orders: Float64Array;

  private readonly copiesLeft = new Float64Array((TEN + 1) * MAX_DRAWS);
  private readonly allWays = new Float64Array(MAX_DRAWS).fill(1);
  private readonly partWays: Float64Array;

  static from(rules: Rules, shown: Holding): DealerDraws {
    const key = [shown.total, shown.soft, shown.values.length, rules.dealerHitsSoft17, rules.variant].join();
    const draws = DealerDraws.built.get(key) ?? new DealerDraws(rules, shown);
    DealerDraws.built.set(key, draws);
    return draws;
  }

  private constructor(rules: Rules, shown: Holding) {
    const parts = [0];
    const places = new Int32Array(ID_LIMIT);
    // Place 0 is the empty part's. Any other part is added when it is first needed, after the one before it.
    const placeOf = (part: Holding): number => {
      if (part.lower && places[part.id] === 0) {
        parts.push(pack(placeOf(part.lower), lastCardOf(part)));
        places[part.id] = parts.length - 1;
      }
      return places[part.id];
    };
    const sets: number[] = [];
    const ordersOfSets: number[] = [];
    const addSet = ({ drawn, orders }: Finish): void => {
      let low = drawn;
      let high = Holding.EMPTY;
      for (; low.highest > HIGHEST_LOW; low = low.lower!) high = high.plus(low.highest);
      sets.push(pack(placeOf(low), placeOf(high)));
      ordersOfSets.push(orders);
    };

    for (const { total, draws, finishes } of finishesFrom(rules, shown)) {
      finishes.forEach(addSet);
      this.groups.push({ total, draws, setsEnd: sets.length, partsEnd: parts.length });
    }
    this.parts = new Int32Array(parts);
    this.sets = new Int32Array(sets);
    this.orders = new Float64Array(ordersOfSets);
    this.partWays = new Float64Array(parts.length).fill(1);
  }

  threatsTo(total: number, unseen: Unseen): Threats {
    const { groups, parts, sets, orders, copiesLeft, allWays, partWays } = this;
    this.countWays(unseen);
    let higher = 0;
    let equal = 0;
    let pushingBust = 0;
    let part = 1;
    let set = 0;
    for (let index = 0; index < groups.length && groups[index].total >= total; index++) {
      const { partsEnd, setsEnd, draws, total: dealerTotal } = groups[index];
      for (; part < partsEnd; part++) {
        const packed = parts[part];
        partWays[part] = partWays[packed >> 16] * copiesLeft[packed & 0xffff];
      }
      let ways = 0;
      for (; set < setsEnd; set++) {
        const packed = sets[set];
        ways += partWays[packed >> 16] * partWays[packed & 0xffff] * orders[set];
      }
      const chance = ways > 0 ? ways / allWays[draws] : 0;
      if (dealerTotal > 21) pushingBust += chance;
      else if (dealerTotal === total) equal += chance;
      else higher += chance;
    }
    return { higher, equal, pushingBust };
  }

  /** The ways to draw each further copy of a value, and to draw each number of cards. */
  private countWays({ counts, size }: Unseen): void {
    const { copiesLeft, allWays } = this;
    for (let value = ACE; value <= TEN; value++) {
      for (let taken = 0; taken < MAX_DRAWS && taken * value < 17; taken++) {
        copiesLeft[value * MAX_DRAWS + taken] = counts[value] - taken;
      }
    }
    for (let draws = 1; draws < MAX_DRAWS; draws++) allWays[draws] = allWays[draws - 1] * (size - draws + 1);
  }
}
