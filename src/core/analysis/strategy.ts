import type { Rules } from '../engine/rules.js';
import { variantOf } from '../engine/variants/index.js';
import { chartOf } from './chart-builder.js';
import type { Chart } from './chart.js';
import { dealerShowings } from './deals.js';
import { HandTerms } from './hand-terms.js';
import { Holding } from './holding.js';
import { Openings } from './openings.js';
import { switchReturn } from './switch-return.js';
import { freshCounts, Unseen } from './unseen.js';

export interface Strategy {
  /** Of one round from a fresh shoe under best play, as a fraction of the bets. Positive favours the house. */
  houseEdge: number;
  chart: Chart;
}

/** Against everything that the dealer may show from a shoe. */
export function allOpenings(
  rules: Rules,
  shoe: readonly number[] = freshCounts(rules),
  { valuesHopelessSplits = false } = {},
): Openings[] {
  const terms = new HandTerms(rules);
  return dealerShowings(rules, new Unseen(shoe)).map(
    (values) => new Openings(terms, Holding.of(values), shoe, valuesHopelessSplits),
  );
}

function edgeOver(rules: Rules, all: Openings[]): number {
  const { offersSwitch } = variantOf(rules);
  return all.reduce(
    (edge, openings) =>
      edge - openings.chance * (offersSwitch ? switchReturn(openings) : openings.playerReturn),
    0,
  );
}

/** Of the next round from these cards, by value: a fresh shoe by default. They must last: see `lastsARound`. */
export function houseEdgeOf(rules: Rules, remaining?: readonly number[]): number {
  return edgeOver(rules, allOpenings(rules, remaining));
}

export function strategyOf(rules: Rules): Strategy {
  const all = allOpenings(rules);
  return { houseEdge: edgeOver(rules, all), chart: chartOf(rules, all) };
}
