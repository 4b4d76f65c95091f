import type { Rules } from '../engine/rules.js';
import {
  type Chart,
  type ChartCode,
  type ChartRows,
  TOTAL_PLAYS,
  type TotalCode,
  type TotalRows,
} from './chart.js';
import { Holding } from './holding.js';
import type { Opening, Openings } from './openings.js';
import type { PlayValues } from './plays.js';
import { CARD_VALUES } from './unseen.js';

/** A hand that best play meets, and how often. */
interface Sample {
  holding: Holding;
  chance: number;
  values: PlayValues;
}

const TOTAL_CODES = Object.keys(TOTAL_PLAYS) as TotalCode[];

/** The weight of a case that best play avoids. It decides a cell only where nothing else does. */
const TIE_BREAK = 1e-6;

function bestValue(values: PlayValues): number {
  return Math.max(...Object.values(values));
}

function twoCardSamples({ all }: Openings): Sample[] {
  return all.map(({ holding, chance, values, split }) => ({
    holding,
    chance: split > bestValue(values) ? chance * TIE_BREAK : chance,
    values,
  }));
}

/** The hands of three or more cards that best play reaches from `samples`. */
function samplesAfterHit(openings: Openings, samples: Sample[]): Sample[] {
  const { unseen } = openings.showdown;
  const chances = new Map<Holding, number>();
  for (const { holding, chance, values } of samples) {
    if (values.hit !== bestValue(values)) continue;
    unseen.without(holding.values, () => {
      for (const value of CARD_VALUES) {
        const drawn = holding.plus(value);
        if (drawn.total >= 21 || unseen.counts[value] === 0) continue;
        chances.set(drawn, (chances.get(drawn) ?? 0) + chance * unseen.chanceOf(value));
      }
    });
  }
  const next = [...chances].map(([holding, chance]) => sampleOf(openings, holding, chance));
  return next.length === 0 ? [] : [...next, ...samplesAfterHit(openings, next)];
}

/** A hand as it stands during play. */
function sampleOf({ showdown, solver }: Openings, holding: Holding, chance: number): Sample {
  return { holding, chance, values: showdown.unseen.without(holding.values, () => solver.values(holding)) };
}

function valueByCode(values: PlayValues, code: TotalCode): number {
  const { first, otherwise } = TOTAL_PLAYS[code];
  return (values[first] ?? values[otherwise]!) + TIE_BREAK * values[otherwise]!;
}

/** The code that wins most over all the hands of one total. With none, as on 21, it is to stand. */
function bestCode(samples: Sample[], total: number, soft: boolean): TotalCode {
  const hands = samples.filter(({ holding }) => holding.total === total && holding.soft === soft);
  const scores = TOTAL_CODES.map((code) =>
    hands.reduce((sum, { chance, values }) => sum + chance * valueByCode(values, code), 0),
  );
  return TOTAL_CODES[scores.indexOf(Math.max(...scores))];
}

function rowsFrom(first: number, last: number, rowOf: (row: number) => ChartCode[]): ChartRows {
  const rows: ChartRows = {};
  for (let row = first; row <= last; row++) rows[row] = rowOf(row);
  return rows;
}

function totalRows(columns: Sample[][]): TotalRows {
  return {
    hard: rowsFrom(4, 21, (total) => columns.map((samples) => bestCode(samples, total, false))),
    soft: rowsFrom(12, 21, (total) => columns.map((samples) => bestCode(samples, total, true))),
  };
}

function pairCode({ values, split }: Opening, totalCode: TotalCode): ChartCode {
  const { first, otherwise } = TOTAL_PLAYS[totalCode];
  const byTotal = values[first] ?? values[otherwise]!;
  const surrender = values.surrender ?? -Infinity;
  if (split > Math.max(byTotal, surrender)) return 'P';
  return surrender > byTotal ? 'R' : '-';
}

function pairRows(columns: Openings[], totals: TotalRows): ChartRows {
  return rowsFrom(1, 10, (value) => {
    const pair = Holding.of([value, value]);
    const totalCodes = (pair.soft ? totals.soft : totals.hard)[pair.total] as TotalCode[];
    return columns.map(({ all }, column) =>
      pairCode(
        all.find(({ holding }) => holding === pair)!,
        totalCodes[column],
      ),
    );
  });
}

function withoutSurrender({ values: { surrender, ...values }, ...sample }: Sample): Sample {
  return { ...sample, values };
}

/** Condenses best play by exact cards into play by total. `columns` are by upcard, ace first. */
export function chartOf(rules: Rules, columns: Openings[]): Chart {
  const twoCards = columns.map(twoCardSamples);
  const moreCards = columns.map((openings, column) => samplesAfterHit(openings, twoCards[column]));
  const partsSurrenders = columns[0].surrendersBeforePeek && rules.surrenderAfterHit;

  const totals = totalRows(
    moreCards.map((samples, column) => [
      ...twoCards[column],
      ...(partsSurrenders ? samples.map(withoutSurrender) : samples),
    ]),
  );
  const chart: Chart = { ...totals, pairs: pairRows(columns, totals) };
  if (partsSurrenders) {
    chart.afterHit = totalRows(
      columns.map((openings, column) => [
        ...openings.all.map(({ holding, chance }) => sampleOf(openings, holding, chance * TIE_BREAK)),
        ...moreCards[column],
      ]),
    );
  }
  if (columns[0].takesEvenMoney) chart.takeEvenMoney = true;
  return chart;
}
