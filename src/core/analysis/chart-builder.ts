import { paysBonuses, type Rules } from '../engine/rules.js';
import { variantOf } from '../engine/variants/index.js';
import { bestValue } from './action-values.js';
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
  type ChartCode,
  type ChartRows,
  columnName,
  type HandRows,
  TOTAL_PLAYS,
  type TotalCode,
  type TotalRows,
} from './chart.js';
import type { PlayValues } from './hand-terms.js';
import { Holding } from './holding.js';
import type { Opening, Openings } from './openings.js';
import { switchValuesOf } from './switch-chart.js';
import { CARD_VALUES } from './unseen.js';

/** Samples by the chart's column. */
type Grid = Sample[][];
type Weighed = Pick<Sample, 'chance' | 'values'>;

const TOTAL_CODES = Object.keys(TOTAL_PLAYS) as TotalCode[];

/** From so many cards on, one more is sure to make the largest bonus for a number of cards. */
const CARDS_BEFORE_TOP_BONUS = 6;

function sumOver<Hand extends Weighed>(hands: Hand[], valueOf: (hand: Hand) => number): number {
  return hands.reduce((sum, hand) => sum + hand.chance * valueOf(hand), 0);
}

function valueByCode(values: PlayValues, code: TotalCode): number {
  const { first, otherwise } = TOTAL_PLAYS[code];
  return values[first] ?? values[otherwise] ?? values.stand!;
}

/** The code that wins most over some hands. With none, as on 21, it is to stand. */
function bestCode(hands: Weighed[]): TotalCode {
  const scores = TOTAL_CODES.map((code) => {
    const fallback = TOTAL_PLAYS[code].otherwise === 'hit' ? 'H' : 'S';
    return sumOver(
      hands,
      ({ values }) => valueByCode(values, code) + TIE_BREAK * valueByCode(values, fallback),
    );
  });
  return TOTAL_CODES[scores.indexOf(Math.max(...scores))];
}

/** Has a row for every total, or only for those that the samples have. */
function totalRows(grid: Grid, totals: 'all' | 'sampled'): TotalRows {
  const rowsFrom = (lowest: number, soft: boolean): ChartRows => {
    const rows: ChartRows = {};
    for (let total = lowest; total <= 21; total++) {
      const cells = grid.map((samples) =>
        samples.filter(({ holding }) => holding.total === total && holding.soft === soft),
      );
      if (totals === 'all' || cells.some((hands) => hands.length > 0)) rows[total] = cells.map(bestCode);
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

function handRows(rules: Rules, twoCards: Grid, moreCards: Grid): HandRows {
  const most = cardsCounted(rules);
  if (most === 2) return totalRows(joined(twoCards, moreCards), 'all');
  const byCards: Record<string, TotalRows> = {};
  for (let count = 3; count <= most; count++) {
    const hasCount = ({ holding }: Sample): boolean => Math.min(holding.values.length, most) === count;
    byCards[count] = totalRows(
      moreCards.map((samples) => samples.filter(hasCount)),
      'sampled',
    );
  }
  return { ...totalRows(twoCards, 'all'), byCards };
}

function pairCode(deals: Opening[], totalCode: TotalCode): ChartCode {
  const byTotal = sumOver(deals, ({ values }) => valueByCode(values, totalCode));
  const surrender = sumOver(deals, ({ values }) => values.surrender ?? -Infinity);
  if (sumOver(deals, ({ split }) => split) > Math.max(byTotal, surrender)) return 'P';
  return surrender > byTotal ? 'R' : '-';
}

function pairRows(columns: Openings[][], totals: TotalRows): ChartRows {
  const rows: ChartRows = {};
  for (const value of CARD_VALUES) {
    const pair = Holding.of([value, value]);
    const totalCodes = (pair.soft ? totals.soft : totals.hard)[pair.total] as TotalCode[];
    const dealsOf = ({ all, chance }: Openings): Opening[] =>
      all
        .filter(({ holding }) => holding === pair)
        .map((deal) => ({ ...deal, chance: chance * deal.chance }));
    rows[value] = columns.map((column, index) => pairCode(column.flatMap(dealsOf), totalCodes[index]));
  }
  return rows;
}

function bonusDrawRows(byUpcard: Openings[]): ChartRows {
  const rows: ChartRows = {};
  for (const deal of byUpcard.flatMap(({ all }) => all)) {
    if (!deal.suiting) continue;
    const code = deal.split > bestValue(deal.values) ? 'P' : bestCode([deal]);
    (rows[bonusDrawName(deal.holding.values, deal.suiting)] ??= []).push(code);
  }
  return rows;
}

function rowsAfterDoubles(rules: Rules, undoubled: Grid): Record<string, TotalRows> {
  const rows: Record<string, TotalRows> = {};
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

/** A column for each total that the dealer may show, hard ones first. */
function columnsByTotal(all: Openings[]): Openings[][] {
  const playable = all.filter(({ shown }) => !shown.isTwoCard21);
  playable.sort(({ shown: a }, { shown: b }) => Number(a.soft) - Number(b.soft) || a.total - b.total);
  const names = new Set(playable.map(({ shown }) => columnName(shown)));
  return [...names].map((name) => playable.filter(({ shown }) => columnName(shown) === name));
}

/** Condenses best play by exact cards into play by total. Upcards are in order, ace first. */
export function chartOf(rules: Rules, all: Openings[]): Chart {
  const { dealerShowsBoth, isFree, playsOnAfterDouble, offersSwitch } = variantOf(rules);
  const columns = dealerShowsBoth ? columnsByTotal(all) : all.map((openings) => [openings]);
  const twoCards = columns.map((column) => column.flatMap(twoCardSamples));
  const moreCards = afterHits(rules, twoCards);
  const partsSurrenders = all[0].surrendersBeforePeek && rules.surrenderAfterHit && cardsCounted(rules) === 2;

  const rows = handRows(
    rules,
    twoCards,
    partsSurrenders ? moreCards.map((samples) => samples.map(withoutSurrender)) : moreCards,
  );
  const chart: Chart = { ...rows, pairs: pairRows(columns, rows) };
  if (partsSurrenders) {
    const peeked = twoCards.map((samples) =>
      samples.map(({ solver, holding, chance }) => sampleOf(solver, holding, chance * TIE_BREAK)),
    );
    chart.afterHit = totalRows(joined(peeked, moreCards), 'all');
  }
  if (all[0].takesEvenMoney) chart.takeEvenMoney = true;
  if (dealerShowsBoth) chart.columns = columns.map(([{ shown }]) => columnName(shown));
  if (isFree && rules.maxHands > 1) {
    const free = twoCards.map((samples) =>
      samples.map(({ solver, holding, chance }) => sampleOf(solver.free, holding, chance)),
    );
    chart.freeHand = handRows(rules, free, afterHits(rules, free));
  }
  if (playsOnAfterDouble && rules.doubleOn !== 'none') {
    chart.afterDoubles = rowsAfterDoubles(rules, joined(twoCards, moreCards));
  }
  if (paysBonuses(rules)) chart.bonusDraws = bonusDrawRows(all);
  if (offersSwitch) chart.switchValues = switchValuesOf(all);
  return chart;
}
