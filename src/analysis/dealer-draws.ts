import { ACE, TEN } from '../engine/card.js';
import { dealerDraws, type Rules } from '../engine/rules.js';
import { variantOf } from '../engine/variants/index.js';
import { Holding, ID_LIMIT } from './holding.js';
import type { Unseen } from './unseen.js';

/** More cards than a dealer can draw. */
const MAX_DRAWS = 16;

/** A set's low part has the values up to this one, which measures quickest. */
const HIGHEST_LOW = 2;

/** The cards that the dealer draws, the total that they leave, and in how many orders they can come. */
interface Finish {
  drawn: Holding;
  total: number;
  orders: number;
}

/** The ways to finish that keep some hand from winning, blackjack aside. */
function finishesFrom(rules: Rules, shown: Holding): Finish[] {
  const highest = variantOf(rules).dealerPushesOn ?? 21;
  const finishes: Finish[] = [];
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
      finishes.push({ drawn, total, orders: orders[drawn.id] });
    }
  }
  return finishes;
}

/** The place in `copiesLeft` of the last of these cards. */
function lastCardOf({ values, highest }: Holding): number {
  return highest * MAX_DRAWS + values.length - 1 - values.indexOf(highest);
}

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
  /** For each part: the part before it, and its last card as an index into `copiesLeft`. */
  private readonly parts: Int32Array;
  /** For each set: its low part, its high part, and its number of orders. */
  private readonly sets: Int32Array;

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
    const parts = [0, 0];
    const places = new Int32Array(ID_LIMIT);
    // Place 0 is the empty part's. Any other part is added when it is first needed, after the one before it.
    const placeOf = (part: Holding): number => {
      if (part.lower && places[part.id] === 0) {
        parts.push(placeOf(part.lower), lastCardOf(part));
        places[part.id] = parts.length / 2 - 1;
      }
      return places[part.id];
    };
    const sets: number[] = [];

    // Finishes come with the fewest cards first, and sorting keeps that order within a total.
    for (const { drawn, total, orders } of finishesFrom(rules, shown).sort((a, b) => b.total - a.total)) {
      let low = drawn;
      let high = Holding.EMPTY;
      for (; low.highest > HIGHEST_LOW; low = low.lower!) high = high.plus(low.highest);
      sets.push(placeOf(low), placeOf(high), orders);
      const draws = drawn.values.length;
      const last = this.groups.at(-1);
      if (last?.total === total && last.draws === draws) this.groups.pop();
      this.groups.push({ total, draws, setsEnd: sets.length, partsEnd: parts.length / 2 });
    }
    this.parts = new Int32Array(parts);
    this.sets = new Int32Array(sets);
    this.partWays = new Float64Array(parts.length / 2).fill(1);
  }

  threatsTo(total: number, unseen: Unseen): Threats {
    const { groups, parts, sets, copiesLeft, allWays, partWays } = this;
    this.countWays(unseen);
    let higher = 0;
    let equal = 0;
    let pushingBust = 0;
    let part = 1;
    let set = 0;
    for (let index = 0; index < groups.length && groups[index].total >= total; index++) {
      const { partsEnd, setsEnd, draws, total: dealerTotal } = groups[index];
      for (; part < partsEnd; part++) {
        partWays[part] = partWays[parts[2 * part]] * copiesLeft[parts[2 * part + 1]];
      }
      let ways = 0;
      for (; set < setsEnd; set += 3) ways += partWays[sets[set]] * partWays[sets[set + 1]] * sets[set + 2];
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
