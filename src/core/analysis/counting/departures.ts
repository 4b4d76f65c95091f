import { type Chart, type ChartCode, rowAt, type RowPath } from '../chart.js';

export const LOWEST_COUNT = -10;
export const HIGHEST_COUNT = 10;

export const TRUE_COUNTS: readonly number[] = Array.from(
  { length: HIGHEST_COUNT - LOWEST_COUNT + 1 },
  (_, index) => LOWEST_COUNT + index,
);

/** A cell of a chart whose best code depends on the true count. */
export interface Departure {
  path: RowPath;
  column: number;
  /** For each of `TRUE_COUNTS`. */
  codes: ChartCode[];
}

/** A chart with the departures of one of `TRUE_COUNTS`. Those in a row that it lacks are left out. */
export function chartAt(chart: Chart, departures: readonly Departure[], trueCount: number): Chart {
  const changed = structuredClone(chart);
  for (const { path, column, codes } of departures) {
    const row = rowAt(changed, path);
    if (row) row[column] = codes[trueCount - LOWEST_COUNT];
  }
  return changed;
}
