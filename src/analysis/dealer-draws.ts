import { ACE, TEN } from '../engine/card.js';
import { dealerDraws, type Rules } from '../engine/rules.js';
import { Holding } from './holding.js';
import type { Unseen } from './unseen.js';

/** More cards than a dealer can draw. */
const MAX_DRAWS = 16;

/** The hands that the dealer stands on, blackjack aside, and in how many orders each can be drawn. */
function standingHands(rules: Rules, upcard: number): Map<Holding, number> {
  const standing = new Map<Holding, number>();
  let drawing = new Map([[Holding.of([upcard]), 1]]);
  while (drawing.size > 0) {
    const next = new Map<Holding, number>();
    drawing.forEach((orders, hand) => {
      for (let value = ACE; value <= TEN; value++) {
        const drawn = hand.plus(value);
        if (drawn === Holding.BUST || drawn.isTwoCard21) continue;
        const group = dealerDraws(rules, drawn.total, drawn.soft) ? next : standing;
        group.set(drawn, (group.get(drawn) ?? 0) + orders);
      }
    });
    drawing = next;
  }
  return standing;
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
 * Every way for the dealer to reach 17 to 21 from one upcard.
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

  private readonly copiesLeft = new Float64Array((TEN + 1) * MAX_DRAWS);
  private readonly allWays = new Float64Array(MAX_DRAWS).fill(1);
  private readonly prefixWays: Float64Array;

  static from(rules: Rules, upcard: number): DealerDraws {
    const key = `${upcard} ${rules.dealerHitsSoft17}`;
    const draws = DealerDraws.built.get(key) ?? new DealerDraws(rules, upcard);
    DealerDraws.built.set(key, draws);
    return draws;
  }

  private constructor(rules: Rules, upcard: number) {
    const prefixes = [0, 0];
    const prefixIndexes = new Map<Holding, number>([[Holding.EMPTY, 0]]);
    const sets: number[] = [];
    const standing = standingHands(rules, upcard);
    const hands = [...standing.keys()].sort((a, b) => b.total - a.total || a.values.length - b.values.length);

    for (const hand of hands) {
      const drawn = hand.values.toSpliced(hand.values.indexOf(upcard), 1);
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
      sets.push(prefix, cardAt(drawn.length - 1), standing.get(hand)!);

      const last = this.groups.at(-1);
      if (last?.total === hand.total && last.draws === drawn.length) this.groups.pop();
      this.groups.push({
        total: hand.total,
        draws: drawn.length,
        setsEnd: sets.length,
        prefixesEnd: prefixIndexes.size,
      });
    }
    this.prefixes = new Int32Array(prefixes);
    this.sets = new Int32Array(sets);
    this.prefixWays = new Float64Array(prefixIndexes.size).fill(1);
  }

  /** The chance that the dealer stands on more than `total`, plus `tieWeight` times that of an equal total. */
  chanceToBeat(unseen: Unseen, total: number, tieWeight: number): number {
    const { groups, prefixes, sets, copiesLeft, allWays, prefixWays } = this;
    this.countWays(unseen);
    let chance = 0;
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
      if (ways > 0) chance += ((dealerTotal === total ? tieWeight : 1) * ways) / allWays[draws];
    }
    return chance;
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
