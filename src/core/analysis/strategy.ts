import type { Rules } from '../engine/rules.js';
import { variantOf } from '../engine/variants/index.js';
import { chartOf } from './chart-builder.js';
import type { Chart } from './chart.js';
import { HandTerms } from './hand-terms.js';
import { Holding } from './holding.js';
import { Openings } from './openings.js';
import { switchReturn } from './switch-return.js';
import { CARD_VALUES, TWO_VALUES } from './unseen.js';

export interface Strategy {
  /** Of one round from a fresh shoe under best play, as a fraction of the bets. Positive favours the house. */
  houseEdge: number;
  chart: Chart;
}

/** Against everything that the dealer may show. */
function allOpenings(rules: Rules): Openings[] {
  const shown = variantOf(rules).dealerShowsBoth ? TWO_VALUES : CARD_VALUES.map((upcard) => [upcard]);
  const terms = new HandTerms(rules);
  return shown.map((values) => new Openings(terms, Holding.of(values)));
}

function edgeOver(rules: Rules, all: Openings[]): number {
  const { offersSwitch } = variantOf(rules);
  return all.reduce(
    (edge, openings) =>
      edge - openings.chance * (offersSwitch ? switchReturn(openings) : openings.playerReturn),
    0,
  );
}

export function houseEdgeOf(rules: Rules): number {
  return edgeOver(rules, allOpenings(rules));
}

export function strategyOf(rules: Rules): Strategy {
  const all = allOpenings(rules);
  return { houseEdge: edgeOver(rules, all), chart: chartOf(rules, all) };
}
