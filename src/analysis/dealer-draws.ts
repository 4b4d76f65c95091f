import { ACE, TEN } from '../engine/card.js';
import { dealerDraws, type Rules } from '../engine/rules.js';
import { variantOf } from '../engine/variants/index.js';
import { Holding } from './holding.js';
import type { Unseen } from './unseen.js';

/** More cards than a dealer can draw. */
const MAX_DRAWS = 16;

/** A place in `copiesLeft` that always holds 1, for a dealer who stands on the cards that show. */
const NO_CARD = 0;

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
  let drawing = new Map([[Holding.EMPTY, 1]]);
  while (drawing.size > 0) {
    const next = new Map<Holding, number>();
    drawing.forEach((orders, drawn) => {
      const hardTotal = shown.hardTotal + drawn.hardTotal;
      const soft = hardTotal <= 11 && (shown.soft || drawn.soft);
      const total = soft ? hardTotal + 10 : hardTotal;
      if (dealerDraws(rules, total, soft)) {
        for (let value = ACE; value <= TEN && hardTotal + value <= highest; value++) {
          next.set(drawn.plus(value), (next.get(drawn.plus(value)) ?? 0) + orders);
        }
      } else if (total !== 21 || shown.values.length + drawn.values.length > 2) {
        finishes.push({ drawn, total, orders });
      }
    });
    drawing = next;
  }
  return finishes;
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
  /** Where the group's sets end, and where the prefixes that they need end. */
  setsEnd: number;
  prefixesEnd: number;
}

/**
 * Every way for the dealer to stand, or to push with a bust, from the cards that show.
 *
 * All orders of the same cards are equally likely, so each set of cards is weighed once. A set is a prefix and
 * one more card, and so is a prefix: sets that start alike share those multiplications. The highest totals
 * come first, since most hands that stand need to know of no others.
 */
export class DealerDraws {
  private static readonly built = new Map<string, DealerDraws>();

  private readonly groups: Group[] = [];
  /** For each prefix: the prefix before it, and its last card as an index into `copiesLeft`. */
  private readonly prefixes: Int32Array;
  /** For each set: its prefix, its last card, and its number of orders. */
  private readonly sets: Int32Array;

  private readonly copiesLeft = new Float64Array((TEN + 1) * MAX_DRAWS).fill(1);
  private readonly allWays = new Float64Array(MAX_DRAWS).fill(1);
  private readonly prefixWays: Float64Array;

  static from(rules: Rules, shown: Holding): DealerDraws {
    const key = [shown.total, shown.soft, shown.values.length, rules.dealerHitsSoft17, rules.variant].join();
    const draws = DealerDraws.built.get(key) ?? new DealerDraws(rules, shown);
    DealerDraws.built.set(key, draws);
    return draws;
  }

  private constructor(rules: Rules, shown: Holding) {
    const prefixes = [0, 0];
    const prefixIndexes = new Map<Holding, number>([[Holding.EMPTY, 0]]);
    const sets: number[] = [];

    // Finishes come with the fewest cards first, and sorting keeps that order within a total.
    for (const finish of finishesFrom(rules, shown).sort((a, b) => b.total - a.total)) {
      const { total, orders } = finish;
      const drawn = finish.drawn.values;
      const cardAt = (index: number): number =>
        drawn[index] * MAX_DRAWS + index - drawn.indexOf(drawn[index]);
      let cards = Holding.EMPTY;
      let prefix = 0;
      for (let index = 0; index < drawn.length - 1; index++) {
        cards = cards.plus(drawn[index]);
        if (!prefixIndexes.has(cards)) {
          prefixIndexes.set(cards, prefixIndexes.size);
          prefixes.push(prefix, cardAt(index));
        }
        prefix = prefixIndexes.get(cards)!;
      }
      sets.push(prefix, drawn.length > 0 ? cardAt(drawn.length - 1) : NO_CARD, orders);

      const last = this.groups.at(-1);
      if (last?.total === total && last.draws === drawn.length) this.groups.pop();
      this.groups.push({
        total,
        draws: drawn.length,
        setsEnd: sets.length,
        prefixesEnd: prefixIndexes.size,
      });
    }
    this.prefixes = new Int32Array(prefixes);
    this.sets = new Int32Array(sets);
    this.prefixWays = new Float64Array(prefixIndexes.size).fill(1);
  }

  threatsTo(total: number, unseen: Unseen): Threats {
    const { groups, prefixes, sets, copiesLeft, allWays, prefixWays } = this;
    this.countWays(unseen);
    let higher = 0;
    let equal = 0;
    let pushingBust = 0;
    let prefix = 1;
    let set = 0;
    for (let index = 0; index < groups.length && groups[index].total >= total; index++) {
      const { prefixesEnd, setsEnd, draws, total: dealerTotal } = groups[index];
      for (; prefix < prefixesEnd; prefix++) {
        prefixWays[prefix] = prefixWays[prefixes[2 * prefix]] * copiesLeft[prefixes[2 * prefix + 1]];
      }
      let ways = 0;
      for (; set < setsEnd; set += 3)
        ways += prefixWays[sets[set]] * copiesLeft[sets[set + 1]] * sets[set + 2];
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
