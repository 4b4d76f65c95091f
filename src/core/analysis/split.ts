import { TEN } from '../engine/card.js';
import type { Rules } from '../engine/rules.js';
import { HandSolver } from './hand-solver.js';
import type { HandTerms } from './hand-terms.js';
import { Holding } from './holding.js';
import type { Showdown } from './showdown.js';
import { shareOfTensInRank, type Unseen } from './unseen.js';

/** More than one more card out can change the value of two hands by, even in a single deck. */
const HOPELESS_MARGIN = 0.1;

/**
 * Each card out moves a value by nearly the same step: the steps differ by the order of 1 / (cards unseen)².
 * Where that, times the chance of so long a run of matching cards, is below this, the step is just repeated.
 */
const NEGLIGIBLE_ERROR = 2e-7;

function extrapolate(values: number[]): number {
  return 2 * values[values.length - 1] - values[values.length - 2];
}

/**
 * The expected number of resplits, as weights on the chance that the next 1, 2, 3… cards all match the pair.
 *
 * A resplit follows some run of second cards that match and do not. "Does not match" is "any card" less
 * "matches", and a card that may be any changes no expectation, so every run reduces to runs of matches alone.
 */
function resplitWeights(resplits: number): number[] {
  const weights = new Array<number>(2 * resplits + 1).fill(0);
  const dealSecondCard = (waiting: number, left: number, matches: number, sign: number): void => {
    if (waiting === 0 || left === 0) return;
    weights[matches + 1] += sign;
    dealSecondCard(waiting + 1, left - 1, matches + 1, sign);
    dealSecondCard(waiting - 1, left, matches, sign);
    dealSecondCard(waiting - 1, left, matches + 1, -sign);
  };
  dealSecondCard(2, resplits, 0, 1);
  return weights;
}

/** The unseen cards that would pair again. Tens are counted by value, so one rank's share is an estimate. */
function matchingCards(rules: Rules, unseen: Unseen, pair: number): number {
  const count = unseen.counts[pair];
  if (pair !== TEN || rules.splitBy === 'value') return count;
  return count * shareOfTensInRank(rules, 2);
}

/** The value of one card of a pair as the start of an ordinary hand, with the other still unseen. */
function valueOfOneCard(unsplit: HandSolver, pair: number): number {
  const { unseen } = unsplit.showdown;
  unseen.putBack(pair);
  const value = unsplit.valueOf(Holding.of([pair]), 'hit');
  unseen.take(pair);
  return value;
}

/** The solver for the stake of each new hand: the first keeps the pair's, and a free split gives the rest another. */
function guidesOf(unsplit: HandSolver, pair: number): [first: HandSolver, added: HandSolver] {
  return [unsplit, unsplit.terms.cost('split', Holding.of([pair, pair])) === 0 ? unsplit.free : unsplit];
}

/** A cheap test, for a fresh shoe, that spares valuing the splits that are far worse than `whole`. */
export function splitMayBeat(unsplit: HandSolver, pair: number, whole: number): boolean {
  const [first, added] = guidesOf(unsplit, pair);
  return valueOfOneCard(first, pair) + valueOfOneCard(added, pair) + HOPELESS_MARGIN > whole;
}

/** The values of the split hands with one kind of stake, by how many more matching cards are out. */
class SplitHands {
  /** Of a hand that has its first card only. */
  readonly begun: number[] = [];
  /** Of one whose second card, the last that came out, pairs and is kept. */
  readonly kept: number[] = [NaN];
  private readonly oneCard: Holding;
  private readonly terms: HandTerms;
  private solver: HandSolver | null = null;

  constructor(
    private readonly guide: HandSolver,
    private readonly pair: number,
  ) {
    this.oneCard = Holding.of([pair]);
    this.terms = guide.terms.afterSplit(this.oneCard.plus(pair));
    // This takes the guide through every holding that it must know.
    valueOfOneCard(guide, pair);
  }

  /** Without a showdown, it extrapolates until the end. */
  valueBegun(showdown: Showdown | null): void {
    const solver = (this.solver = showdown && new HandSolver(showdown, this.terms, this.guide));
    this.begun.push(solver ? solver.valueOf(this.oneCard, 'hit') : extrapolate(this.begun));
  }

  valueKept(): void {
    const { solver, kept } = this;
    kept.push(solver ? solver.playedOut(this.oneCard.plus(this.pair)) : extrapolate(kept));
  }

  /** What a hand gains by parting with the card that paired it, the hand made of that card aside. */
  gainOfParting(taken: number): number {
    return this.begun[taken] - this.kept[taken];
  }
}

/**
 * The hand value of all the hands that come of splitting a pair whose two cards are already out.
 *
 * Each hand is played as `unsplit` plays the same cards with the same stake. What the other hands draw then
 * leaves its expectation alone, so the hands' values add up, and each resplit adds what two new hands gain over
 * the pair that they replace. The player resplits always or, if that gains nothing, never.
 */
export function splitValue(unsplit: HandSolver, pair: number, resplits: number): number {
  const { showdown } = unsplit;
  const { rules, unseen } = showdown;
  const kinds = [...new Set(guidesOf(unsplit, pair))].map((guide) => new SplitHands(guide, pair));
  const [first, added = first] = kinds;
  const valueBegun = (afresh: Showdown | null): void => kinds.forEach((kind) => kind.valueBegun(afresh));
  valueBegun(showdown.afresh());
  const twoHands = first.begun[0] + added.begun[0];

  const weights = resplitWeights(resplits);
  const matching = matchingCards(rules, unseen, pair);
  let runChance = 1;
  let resplitGain = 0;
  let taken = 0;
  while (taken < weights.length - 1 && taken < matching) {
    runChance *= (matching - taken) / unseen.size;
    unseen.take(pair);
    taken++;
    for (const kind of kinds) kind.valueKept();
    if (first.kept[1] > twoHands + HOPELESS_MARGIN) break;
    const negligible = taken > 1 && runChance / unseen.size ** 2 < NEGLIGIBLE_ERROR;
    valueBegun(negligible ? null : showdown.afresh());
    resplitGain += weights[taken] * runChance * (added.begun[taken] + added.gainOfParting(taken));
    // An unbroken run of matches falls on the first hand, whose stake may not be the one just counted.
    if (taken <= resplits)
      resplitGain += runChance * (first.gainOfParting(taken) - added.gainOfParting(taken));
    if (taken === 1 && resplitGain <= 0) break;
  }
  for (; taken > 0; taken--) unseen.putBack(pair);
  return twoHands + Math.max(resplitGain, 0);
}
