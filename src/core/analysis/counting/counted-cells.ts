import type { Rules } from '../../engine/rules.js';
import { cellsOf } from '../chart-builder.js';
import { bestCode, type Cell, type Scores } from '../chart-cell.js';
import { type ChartCode, rowAt, rowsOf, type Sections } from '../chart.js';
import { allOpenings } from '../strategy.js';
import { freshCounts } from '../unseen.js';
import { type Departure, HIGHEST_COUNT, LOWEST_COUNT, TRUE_COUNTS } from './departures.js';
import { CARDS_IN_A_TRUE_COUNT, cardsIn, possibleTrueCounts, type Tags, trueCountOf } from './systems.js';
import { growthByPoint, MIDDLE_OF_A_COUNT, typicalShoe } from './typical-shoe.js';

/** A play's value is nearly a straight line in the count, so a few shoes tell it for every count. */
export const SHOES_SOLVED = 9;
/** A shoe that is solved keeps at least this share of each value. Further counts are extrapolated. */
const LEAST_SHARE_KEPT = 0.3;
const CARDS_IN_A_DEAL = 3;

/** A cell for each of `TRUE_COUNTS`, which take in the cards that the hand and the dealer show. */
export interface CountedCell extends Departure {
  /** That a round comes to it. */
  chance: number;
  scores: Scores[];
}

interface Solved {
  shoe: number[];
  cells: Sections<Cell>;
}

/** Evenly spaced, and wide enough that a deal from them can reach any of `TRUE_COUNTS`. */
function countsToSolve(fresh: number[], tags: Tags): number[] {
  const start = trueCountOf(fresh, tags);
  const reach = (1 - LEAST_SHARE_KEPT) / Math.max(...growthByPoint(fresh, tags).map(Math.abs));
  const deal = (CARDS_IN_A_DEAL * Math.max(...tags.map(Math.abs)) * CARDS_IN_A_TRUE_COUNT) / cardsIn(fresh);
  const lowest = Math.max(Math.min(LOWEST_COUNT, start) - deal, start - reach);
  const highest = Math.min(Math.max(HIGHEST_COUNT + 1, start) + deal, start + reach);
  return Array.from(
    { length: SHOES_SOLVED },
    (_, index) => lowest + ((highest - lowest) * index) / (SHOES_SOLVED - 1),
  );
}

/** On the line through the two nearest points, which are in the order of their counts. */
function scoresAt(trueCount: number, points: { trueCount: number; scores: Scores }[]): Scores {
  const above = points.findIndex((point, index) => index > 0 && point.trueCount >= trueCount);
  const [low, high] = above < 0 ? points.slice(-2) : points.slice(above - 1);
  const share = (trueCount - low.trueCount) / (high.trueCount - low.trueCount);
  const codes = (Object.keys(low.scores) as ChartCode[]).filter((code) => code in high.scores);
  return Object.fromEntries(
    codes.map((code) => [code, low.scores[code]! + share * (high.scores[code]! - low.scores[code]!)]),
  );
}

/** Every cell of the chart, by the true count at the moment of the decision. */
export function countedCells(rules: Rules, tags: Tags, onShoeSolved?: () => void): CountedCell[] {
  const fresh = freshCounts(rules);
  const solved = countsToSolve(fresh, tags).map((trueCount): Solved => {
    const shoe = typicalShoe(fresh, tags, trueCount);
    const cells = cellsOf(rules, allOpenings(rules, shoe, { valuesHopelessSplits: true }));
    onShoeSolved?.();
    return { shoe, cells };
  });

  const { lowest, highest } = possibleTrueCounts(tags);
  const middles = TRUE_COUNTS.map((count) => Math.min(Math.max(count + MIDDLE_OF_A_COUNT, lowest), highest));
  return rowsOf(cellsOf(rules, allOpenings(rules))).flatMap(({ path, row }) =>
    row.map((cell, column): CountedCell => {
      const points = solved.flatMap(({ shoe, cells }) => {
        const { chance = 0, scores, cardsShown } = rowAt(cells, path)?.[column] ?? {};
        if (chance <= 0) return [];
        const unseen = shoe.map((count, index) => count - cardsShown![index]);
        return { trueCount: trueCountOf(unseen, tags), scores: scores! };
      });
      const arises = cell.chance > 0 && points.length > 1;
      const scores = middles.map((trueCount) => (arises ? scoresAt(trueCount, points) : cell.scores));
      return { path, column, chance: cell.chance, scores, codes: scores.map(bestCode) };
    }),
  );
}
