import type { ShoeRules } from '../../engine/shoe.js';
import { freshCounts } from '../unseen.js';
import { cardsIn, sumOverCards } from './systems.js';

/** What the main bet is worth from a fresh shoe, and what each card changes. Both are shares of the bet. */
export interface Effects {
  /** The player's expected net win. */
  freshReturn: number;
  /** What that gains when one card leaves, ace first. */
  effectsOfRemoval: number[];
}

/** A fresh shoe, and then one that lacks a card of each value. Their house edges give the `Effects`. */
export function shoesForEffects(rules: ShoeRules): number[][] {
  const fresh = freshCounts(rules);
  return [fresh, ...fresh.map((count, index) => fresh.with(index, count - 1))];
}

export function effectsFrom([fresh, ...lacking]: readonly number[]): Effects {
  return { freshReturn: -fresh, effectsOfRemoval: lacking.map((edge) => fresh - edge) };
}

/** Figures by value, less their mean over the cards of a shoe. */
export function centred(counts: readonly number[], figures: readonly number[]): number[] {
  const mean = sumOverCards(counts, figures) / cardsIn(counts);
  return figures.map((figure) => figure - mean);
}

function covariance(counts: readonly number[], a: readonly number[], b: readonly number[]): number {
  const products = centred(counts, a).map((figure, index) => figure * b[index]);
  return sumOverCards(counts, products) / cardsIn(counts);
}

export function varianceOverCards(counts: readonly number[], figures: readonly number[]): number {
  return covariance(counts, figures, figures);
}

/** Of two figures by value, over the cards of a shoe. */
export function correlation(counts: readonly number[], a: readonly number[], b: readonly number[]): number {
  return covariance(counts, a, b) / Math.sqrt(varianceOverCards(counts, a) * varianceOverCards(counts, b));
}

/**
 * Gives a shoe's worth from its unseen cards by value: the player's expected net win on the next bet, as a share of
 * it. It adds up the cards' effects, so it leaves out what playing by those cards would gain.
 */
export function worthOfShoe(
  rules: ShoeRules,
  { freshReturn, effectsOfRemoval }: Effects,
): (unseen: readonly number[]) => number {
  const fresh = freshCounts(rules);
  const effects = centred(fresh, effectsOfRemoval);
  const othersInFreshShoe = cardsIn(fresh) - 1;
  return (unseen) => freshReturn - (sumOverCards(unseen, effects) * othersInFreshShoe) / cardsIn(unseen);
}
