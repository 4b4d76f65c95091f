import { TEN } from '../engine/card.js';
import type { Rules } from '../engine/rules.js';
import { HandSolver } from './hand-solver.js';
import { Holding } from './holding.js';
import { AllowedPlays } from './plays.js';
import type { Unseen } from './unseen.js';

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
  return (count * (4 * rules.decks - 2)) / (16 * rules.decks - 2);
}

/** The value of one card of a pair as the start of an ordinary hand, with the other still unseen. */
function valueOfOneCard(unsplit: HandSolver, pair: number): number {
  const { unseen } = unsplit.showdown;
  unseen.putBack(pair);
  const value = unsplit.valueOf(Holding.of([pair]), 'hit');
  unseen.take(pair);
  return value;
}

/** A cheap test, for a fresh shoe, that spares valuing the splits that are far worse than `whole`. */
export function splitMayBeat(unsplit: HandSolver, pair: number, whole: number): boolean {
  return 2 * valueOfOneCard(unsplit, pair) + HOPELESS_MARGIN > whole;
}

/**
 * The hand value of all the hands that come of splitting a pair whose two cards are already out.
 *
 * Each hand is played as `unsplit` plays the same cards. What the other hands draw then leaves its expectation
 * alone, so two hands are worth twice one, and each resplit adds what two new hands gain over the pair that
 * they replace. The player resplits always or, if that gains nothing, never.
 */
export function splitValue(rules: Rules, unsplit: HandSolver, pair: number, resplits: number): number {
  const { showdown } = unsplit;
  const { unseen } = showdown;
  const oneCard = Holding.of([pair]);
  const allowed = new AllowedPlays(rules, pair);

  // This also takes `unsplit` through every holding that it must guide.
  valueOfOneCard(unsplit, pair);

  let hand: HandSolver | null = new HandSolver(showdown, allowed, unsplit);
  // By how many more matching cards are out: the value of a new hand, and of one that pairs and is kept whole.
  const newHands = [hand.valueOf(oneCard, 'hit')];
  const keptPairs: number[] = [];
  const twoHands = 2 * newHands[0];

  const weights = resplitWeights(resplits);
  const matching = matchingCards(rules, unseen, pair);
  let runChance = 1;
  let resplitGain = 0;
  let taken = 0;
  while (taken < weights.length - 1 && taken < matching) {
    runChance *= (matching - taken) / unseen.size;
    unseen.take(pair);
    taken++;
    keptPairs.push(hand ? hand.playedOut(oneCard.plus(pair)) : extrapolate(keptPairs));
    if (keptPairs[0] > twoHands + HOPELESS_MARGIN) break;
    const negligible = taken > 1 && runChance / unseen.size ** 2 < NEGLIGIBLE_ERROR;
    hand = negligible ? null : new HandSolver(showdown, allowed, unsplit);
    newHands.push(hand ? hand.valueOf(oneCard, 'hit') : extrapolate(newHands));
    resplitGain += weights[taken] * runChance * (2 * newHands[taken] - keptPairs[taken - 1]);
    if (taken === 1 && resplitGain <= 0) break;
  }
  for (; taken > 0; taken--) unseen.putBack(pair);
  return twoHands + Math.max(resplitGain, 0);
}
