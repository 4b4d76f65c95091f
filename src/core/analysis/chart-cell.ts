import { ACE } from '../engine/card.js';
import { type Sample, TIE_BREAK } from './chart-samples.js';
import { type ChartCode, TOTAL_PLAYS, type TotalCode } from './chart.js';
import type { PlayValues } from './hand-terms.js';
import { CARD_VALUES } from './unseen.js';

/** What each code that a cell may hold wins on average. */
export type Scores = Partial<Record<ChartCode, number>>;

/** A cell of a chart before its code is chosen. */
export interface Cell {
  /** That a round comes to it. */
  chance: number;
  scores: Scores;
  /** By value, how many cards its hands and the dealer show on average. */
  cardsShown: number[];
}

/** Two cards, with the value of splitting them. */
export type Deal = Sample & { split: number };

const TOTAL_CODES = Object.keys(TOTAL_PLAYS) as TotalCode[];

/** Of equal codes the first is the best. So a cell with no hands, as on 21, is to stand. */
export function bestCode(scores: Scores): ChartCode {
  const codes = Object.keys(scores) as ChartCode[];
  return codes.reduce((best, code) => (scores[code]! > scores[best]! ? code : best));
}

function valueByCode(values: PlayValues, code: TotalCode): number {
  const { first, otherwise } = TOTAL_PLAYS[code];
  return values[first] ?? values[otherwise] ?? values.stand!;
}

/** Leaves out a code that some hand may not play. */
function cellOf<Hand extends Sample>(hands: Hand[], valuers: [ChartCode, (hand: Hand) => number][]): Cell {
  const chance = hands.reduce((sum, hand) => sum + hand.chance, 0);
  const scores: Scores = {};
  for (const [code, valueOf] of valuers) {
    const score = hands.reduce((sum, hand) => sum + (hand.chance / chance) * valueOf(hand), 0);
    if (Number.isFinite(score)) scores[code] = score;
  }
  const cardsShown = CARD_VALUES.map(() => 0);
  for (const hand of hands)
    for (const { values } of [hand.holding, hand.solver.showdown.shown])
      for (const value of values) cardsShown[value - ACE] += hand.chance / chance;
  return { chance, scores, cardsShown };
}

const TOTAL_VALUERS = TOTAL_CODES.map((code): [ChartCode, (hand: Sample) => number] => {
  const fallback = TOTAL_PLAYS[code].otherwise === 'hit' ? 'H' : 'S';
  return [code, ({ values }) => valueByCode(values, code) + TIE_BREAK * valueByCode(values, fallback)];
});

export function totalCell(hands: Sample[]): Cell {
  return cellOf(hands, TOTAL_VALUERS);
}

export function pairCell(deals: Deal[], ofTotal: Cell): Cell {
  const totalCode = bestCode(ofTotal.scores) as TotalCode;
  return cellOf(deals, [
    ['-', ({ values }) => valueByCode(values, totalCode)],
    ['R', ({ values }) => values.surrender ?? -Infinity],
    ['P', ({ split }) => split],
  ]);
}

export function bonusDrawCell(deal: Deal): Cell {
  return cellOf<Deal>([deal], [...TOTAL_VALUERS, ['P', ({ split }) => split]]);
}
