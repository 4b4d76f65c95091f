import { paysBonuses, type Rules } from '../engine/rules.js';
import { variantOf } from '../engine/variants/index.js';
import { bestValue } from './action-values.js';
import { bestCode, bonusDrawCell, type Cell, type Deal, pairCell, totalCell } from './chart-cell.js';
import {
  type Sample,
  sampleOf,
  samplesAfter,
  samplesAfterHits,
  TIE_BREAK,
  twoCardSamples,
} from './chart-samples.js';
import {
  bonusDrawName,
  type Chart,
  type ChartRows,
  columnName,
  type HandRows,
  mapCells,
  type Sections,
  type TotalRows,
} from './chart.js';
import { Holding } from './holding.js';
import type { Opening, Openings } from './openings.js';
import { switchValuesOf } from './switch-chart.js';
import { CARD_VALUES } from './unseen.js';

/** Samples by the chart's column. */
type Grid = Sample[][];

/** From so many cards on, one more is sure to make the largest bonus for a number of cards. */
const CARDS_BEFORE_TOP_BONUS = 6;

/** Has a row for every total, or only for those that the samples have. */
function totalRows(grid: Grid, totals: 'all' | 'sampled'): TotalRows<Cell> {
  const rowsFrom = (lowest: number, soft: boolean): ChartRows<Cell> => {
    const rows: ChartRows<Cell> = {};
    for (let total = lowest; total <= 21; total++) {
      const cells = grid.map((samples) =>
        samples.filter(({ holding }) => holding.total === total && holding.soft === soft),
      );
      if (totals === 'all' || cells.some((hands) => hands.length > 0)) rows[total] = cells.map(totalCell);
    }
    return rows;
  };
  return { hard: rowsFrom(4, false), soft: rowsFrom(12, true) };
}

function joined(...grids: Grid[]): Grid {
  return grids[0].map((_, column) => grids.flatMap((grid) => grid[column]));
}

/** The most cards that need rows of their own. */
function cardsCounted(rules: Rules): number {
  if (rules.charlieCards > 0) return rules.charlieCards - 1;
  if (paysBonuses(rules)) return CARDS_BEFORE_TOP_BONUS;
  // A double that is free on two cards is paid for on three.
  return variantOf(rules).isFree && rules.doubleAnyCards ? 3 : 2;
}

/** Rows by number of cards must cover every hand, since few are in each. Rows by total need only the usual ones. */
function afterHits(rules: Rules, twoCards: Grid): Grid {
  return twoCards.map((samples) => samplesAfterHits(samples, cardsCounted(rules) > 2 ? TIE_BREAK : 0));
}

function handRows(rules: Rules, twoCards: Grid, moreCards: Grid): HandRows<Cell> {
  const most = cardsCounted(rules);
  if (most === 2) return totalRows(joined(twoCards, moreCards), 'all');
  const byCards: Record<string, TotalRows<Cell>> = {};
  for (let count = 3; count <= most; count++) {
    const hasCount = ({ holding }: Sample): boolean => Math.min(holding.values.length, most) === count;
    byCards[count] = totalRows(
      moreCards.map((samples) => samples.filter(hasCount)),
      'sampled',
    );
  }
  return { ...totalRows(twoCards, 'all'), byCards };
}

function dealsOf({ all, solver, chance }: Openings): (Deal & Pick<Opening, 'suiting'>)[] {
  return all.map((opening) => ({ ...opening, solver, chance: chance * opening.chance }));
}

function pairRows(columns: Openings[][], totals: TotalRows<Cell>): ChartRows<Cell> {
  const deals = columns.map((column) => column.flatMap(dealsOf));
  const rows: ChartRows<Cell> = {};
  for (const value of CARD_VALUES) {
    const pair = Holding.of([value, value]);
    rows[value] = (pair.soft ? totals.soft : totals.hard)[pair.total].map((ofTotal, column) =>
      pairCell(
        deals[column].filter(({ holding }) => holding === pair),
        ofTotal,
      ),
    );
  }
  return rows;
}

function bonusDrawRows(byUpcard: Openings[]): ChartRows<Cell> {
  const rows: ChartRows<Cell> = {};
  for (const deal of byUpcard.flatMap(dealsOf)) {
    if (deal.suiting)
      (rows[bonusDrawName(deal.holding.values, deal.suiting)] ??= []).push(bonusDrawCell(deal));
  }
  return rows;
}

/** Any two cards stand for the hand that a free split adds, as often as best play splits. */
function freeSamples(openings: Openings): Sample[] {
  const splits = openings.all.filter(({ split, values }) => split > bestValue(values));
  const share = splits.reduce((sum, { chance }) => sum + chance, TIE_BREAK);
  return twoCardSamples(openings).map(({ solver, holding, chance }) =>
    sampleOf(solver.free, holding, chance * share),
  );
}

function rowsAfterDoubles(rules: Rules, undoubled: Grid): Record<string, TotalRows<Cell>> {
  const rows: Record<string, TotalRows<Cell>> = {};
  let grid = undoubled;
  for (let doubles = 1; doubles <= rules.maxDoubles; doubles++) {
    grid = grid.map((samples) => samplesAfter('double', samples, TIE_BREAK));
    rows[doubles] = totalRows(grid, 'sampled');
  }
  return rows;
}

function withoutSurrender({ values: { surrender, ...values }, ...sample }: Sample): Sample {
  return { ...sample, values };
}

/** A column for each upcard, or else for each total that the dealer may show, hard ones first. */
function columnsOf(rules: Rules, all: Openings[]): Openings[][] {
  if (!variantOf(rules).dealerShowsBoth) return all.map((openings) => [openings]);
  const playable = all.filter(({ shown }) => !shown.isTwoCard21);
  playable.sort(({ shown: a }, { shown: b }) => Number(a.soft) - Number(b.soft) || a.total - b.total);
  const names = new Set(playable.map(({ shown }) => columnName(shown)));
  return [...names].map((name) => playable.filter(({ shown }) => columnName(shown) === name));
}

/** Condenses best play by exact cards into play by total. Upcards are in order, ace first. */
export function cellsOf(rules: Rules, all: Openings[]): Sections<Cell> {
  const { isFree, playsOnAfterDouble } = variantOf(rules);
  const columns = columnsOf(rules, all);
  const twoCards = columns.map((column) => column.flatMap(twoCardSamples));
  const moreCards = afterHits(rules, twoCards);
  const partsSurrenders = all[0].surrendersBeforePeek && rules.surrenderAfterHit && cardsCounted(rules) === 2;

  const rows = handRows(
    rules,
    twoCards,
    partsSurrenders ? moreCards.map((samples) => samples.map(withoutSurrender)) : moreCards,
  );
  const cells: Sections<Cell> = { ...rows, pairs: pairRows(columns, rows) };
  if (partsSurrenders) {
    const peeked = twoCards.map((samples) =>
      samples.map(({ solver, holding, chance }) => sampleOf(solver, holding, chance * TIE_BREAK)),
    );
    cells.afterHit = totalRows(joined(peeked, moreCards), 'all');
  }
  if (isFree && rules.maxHands > 1) {
    const free = columns.map((column) => column.flatMap(freeSamples));
    cells.freeHand = handRows(rules, free, afterHits(rules, free));
  }
  if (playsOnAfterDouble && rules.doubleOn !== 'none') {
    cells.afterDoubles = rowsAfterDoubles(rules, joined(twoCards, moreCards));
  }
  if (paysBonuses(rules)) cells.bonusDraws = bonusDrawRows(all);
  return cells;
}

export function chartOf(rules: Rules, all: Openings[]): Chart {
  const { dealerShowsBoth, offersSwitch } = variantOf(rules);
  const chart: Chart = mapCells(cellsOf(rules, all), ({ scores }) => bestCode(scores));
  if (all[0].takesEvenMoney) chart.takeEvenMoney = true;
  if (dealerShowsBoth) chart.columns = columnsOf(rules, all).map(([{ shown }]) => columnName(shown));
  if (offersSwitch) chart.switchValues = switchValuesOf(all);
  return chart;
}
