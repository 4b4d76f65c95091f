import { RULE_RANGES, type Rules } from '../../engine/rules.js';
import { variantOf } from '../../engine/variants/index.js';
import { bonusDrawName, type Chart, type ChartCode } from '../chart.js';
import { type Suiting, SUITINGS } from '../suits.js';
import { CARD_VALUES, TWO_VALUES } from '../unseen.js';

/** Its message names the place in the chart, and what is wrong there. */
export class BadChartError extends Error {
  override readonly name = 'BadChartError';
}

type Part = Record<string, unknown>;
/** Reads the part of a chart at a path. `basic` is that part of basic strategy, if it has one. */
type Reader = (value: unknown, path: string[], basic: unknown) => unknown;

const TOTAL_CODES: ChartCode[] = ['H', 'S', 'Dh', 'Ds', 'Rh', 'Rs'];
const PAIR_CODES: ChartCode[] = ['P', 'R', '-', ...TOTAL_CODES];
const DOUBLED_CODES: ChartCode[] = ['S', 'Ds', 'Re'];

const UPCARDS = CARD_VALUES.map((value) => (value === 1 ? 'an ace' : `${value}`));
const BONUS_DRAWS = TWO_VALUES.flatMap((values) =>
  Object.keys(SUITINGS).map((suiting) => bonusDrawName(values, suiting as Suiting)),
);
const LONGEST_QUOTE = 30;

const range = (from: number, to: number): number[] =>
  Array.from({ length: to - from + 1 }, (_, index) => from + index);
const isPart = (value: unknown): value is Part =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function quoted(value: unknown): string {
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'a list' : 'an object';
  const text = JSON.stringify(value);
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

function refuse(path: string[], why: string): never {
  throw new BadChartError(`${path.join(' ') || 'it'} ${why}`);
}

/**
 * An object with some of these keys. It must have those that basic strategy has there, or else those of `least`,
 * unless they are `optional`.
 */
function partOf(readers: Record<string, Reader>, optional: string[] = [], least: Part = {}): Reader {
  return (value, path, basic = least) => {
    if (!isPart(value)) refuse(path, `must be an object, not ${quoted(value)}`);
    const stray = Object.keys(value).find((key) => !Object.hasOwn(readers, key));
    if (stray !== undefined) refuse(path, `has ${quoted(stray)}, which has no place there`);
    const missing = Object.keys(basic as Part).find((key) => !(key in value) && !optional.includes(key));
    if (missing !== undefined) refuse([...path, missing], 'is missing');
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [
        key,
        readers[key](inner, [...path, key], (basic as Part)[key]),
      ]),
    );
  };
}

function each(keys: readonly (string | number)[], reader: Reader): Reader {
  return partOf(Object.fromEntries(keys.map((key) => [key, reader])));
}

/** Sections that are numbered from `first`, with no gap. The last goes for any higher number. */
function numbered(first: number, last: number, reader: Reader): Reader {
  return (value, path, basic) => {
    const keys = range(first, last).map(String);
    const sections = partOf(Object.fromEntries(keys.map((key) => [key, reader])), keys)(
      value,
      path,
      basic,
    ) as Part;
    const gap = keys.slice(0, Object.keys(sections).length || 1).find((key) => !(key in sections));
    return gap === undefined ? sections : refuse([...path, gap], 'is missing');
  };
}

function rowOf(columns: string[], readCell: (cell: unknown, path: string[]) => unknown): Reader {
  return (row, path) => {
    const needs = `must be a list of ${columns.length}, against ${columns[0]} first and ${columns.at(-1)} last`;
    if (!Array.isArray(row)) refuse(path, `${needs}, not ${quoted(row)}`);
    if (row.length !== columns.length) refuse(path, `${needs}, and has ${row.length}`);
    return row.map((cell, column) => readCell(cell, [...path, 'against', columns[column]]));
  };
}

function codeRowOf(columns: string[], codes: ChartCode[]): Reader {
  return rowOf(columns, (cell, path) => {
    const typed = typeof cell === 'string' && cell.trim().toLowerCase();
    const code = codes.find((known) => known.toLowerCase() === typed);
    return code ?? refuse(path, `is ${quoted(cell)}, and must be one of ${codes.join(', ')}`);
  });
}

/** The readers of what any game's chart may have, and of what only some games' may. */
function sectionReaders(columns: string[]): Record<string, Reader> {
  const totals = (row: Reader): Record<string, Reader> => ({
    hard: each(range(4, 21), row),
    soft: each(range(12, 21), row),
  });
  const section = (rows: Record<string, Reader>, optional: string[] = []): Reader =>
    partOf(rows, optional, { hard: {}, soft: {} });
  const plays = totals(codeRowOf(columns, TOTAL_CODES));
  const byCards = numbered(3, RULE_RANGES.charlieCards.max, section(plays));
  const pairRow = codeRowOf(columns, PAIR_CODES);
  const valueRow = rowOf(columns, (cell, path) =>
    Number.isFinite(cell) ? cell : refuse(path, `is ${quoted(cell)}, and must be a number`),
  );
  return {
    ...plays,
    pairs: each(CARD_VALUES, pairRow),
    byCards,
    afterHit: section(plays),
    takeEvenMoney: (value, path) =>
      typeof value === 'boolean' ? value || undefined : refuse(path, 'must be true or false'),
    columns: rowOf(columns, (cell, path) =>
      cell === path.at(-1) ? cell : refuse(['columns'], `must be, in this order, ${columns.join(', ')}`),
    ),
    freeHand: section({ ...plays, byCards }, ['byCards']),
    afterDoubles: numbered(1, RULE_RANGES.maxDoubles.max, section(totals(codeRowOf(columns, DOUBLED_CODES)))),
    bonusDraws: partOf(Object.fromEntries(BONUS_DRAWS.map((name) => [name, pairRow])), BONUS_DRAWS),
    switchValues: partOf({ ...totals(valueRow), pairs: each(CARD_VALUES, valueRow), blackjack: valueRow }),
  };
}

function checkVariant(chart: Part, rules: Rules, basic: Chart): void {
  const { name, dealerShowsBoth, isFree, playsOnAfterDouble, bonusOf, offersSwitch } = variantOf(rules);
  const belongs = {
    columns: dealerShowsBoth,
    freeHand: isFree,
    afterDoubles: playsOnAfterDouble,
    bonusDraws: bonusOf,
    switchValues: offersSwitch,
  };
  for (const [section, hasPlace] of Object.entries(belongs)) {
    if (section in chart && !hasPlace)
      refuse([], `has "${section}", so it is for another variant than ${name}`);
    if (section in basic && !(section in chart))
      refuse([], `has no "${section}", which a chart for ${name} needs`);
  }
}

/**
 * A chart from what `edge --json` writes, or from its `chart` alone. It may be for other rules of the same variant.
 * `basic` is the basic strategy of `rules`. Throws `BadChartError`.
 */
export function ownChartFrom(json: unknown, rules: Rules, basic: Chart): Chart {
  const chart = isPart(json) && 'chart' in json ? json.chart : json;
  if (!isPart(chart) || !('hard' in chart))
    refuse(
      [],
      'must be what `blackjack edge --json` writes, or its "chart", with "hard", "soft" and "pairs"',
    );
  const { rules: madeFor } = json as Part;
  if (isPart(madeFor) && 'variant' in madeFor && madeFor.variant !== rules.variant)
    refuse([], `is for the variant ${quoted(madeFor.variant)}, and the table plays "${rules.variant}"`);
  checkVariant(chart, rules, basic);
  const read = partOf(sectionReaders(basic.columns ?? UPCARDS), ['byCards', 'afterHit', 'takeEvenMoney']);
  return read(chart, [], basic) as Chart;
}
