import { DECK_SIZE } from '../engine/card.js';
import type { Rules } from '../engine/rules.js';
import { chartOf } from './chart-builder.js';
import type { Chart } from './chart.js';
import { Openings } from './openings.js';
import { CARD_VALUES, freshCounts } from './unseen.js';

export interface Strategy {
  /** Of one round from a fresh shoe under best play, as a fraction of the bet. Positive favours the house. */
  houseEdge: number;
  chart: Chart;
}

function openingsByUpcard(rules: Rules): Openings[] {
  return CARD_VALUES.map((upcard) => new Openings(rules, upcard));
}

function edgeOver(byUpcard: Openings[]): number {
  const upcards = freshCounts(1);
  return byUpcard.reduce(
    (edge, { playerReturn }, index) => edge - (playerReturn * upcards[index]) / DECK_SIZE,
    0,
  );
}

export function houseEdgeOf(rules: Rules): number {
  return edgeOver(openingsByUpcard(rules));
}

export function strategyOf(rules: Rules): Strategy {
  const byUpcard = openingsByUpcard(rules);
  return { houseEdge: edgeOver(byUpcard), chart: chartOf(rules, byUpcard) };
}
