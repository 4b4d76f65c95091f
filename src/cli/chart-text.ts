import { styleText } from 'node:util';
import {
  type Chart,
  CHART_CODES,
  CHART_LEGEND,
  type ChartCode,
  type ChartRows,
  type HandRows,
  type SwitchValues,
  type TotalRows,
} from '../core/analysis/chart.js';
import { cardLabel } from './odds-text.js';

const CELL_WIDTH = 4;
const VALUE_WIDTH = 7;
const LABEL_WIDTH = 7;

const BACKGROUNDS = {
  H: 'bgGreen',
  S: 'bgYellow',
  Dh: 'bgCyan',
  Ds: 'bgCyan',
  Rh: 'bgRed',
  Rs: 'bgRed',
  R: 'bgRed',
  Re: 'bgRed',
  P: 'bgMagenta',
} as const;

const pairLabel = (row: string): string => `${cardLabel(Number(row))},${cardLabel(Number(row))}`;

/** A heading, and its place in a row. */
type Column = [label: string, index: number];

/** Printed charts put the ace last. */
const UPCARDS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 1].map((value): Column => [cardLabel(value), value - 1]);

function cell(code: ChartCode, inColour: boolean): string {
  const text = ` ${code}`.padEnd(CELL_WIDTH);
  return inColour && code !== '-' ? styleText(['black', BACKGROUNDS[code]], text) : text;
}

/** Lines of a label and its cells. */
function grid(lines: [label: string, cells: string[]][]): string {
  const width = Math.max(LABEL_WIDTH, ...lines.map(([label]) => label.length + 1));
  return lines.map(([label, cells]) => (label.padEnd(width) + cells.join('')).trimEnd()).join('\n');
}

/** Prints the sections of one chart, and notes the codes that they use. */
class Sections {
  private readonly used = new Set<ChartCode>();

  constructor(
    private readonly columns: Column[],
    private readonly inColour: boolean,
  ) {}

  rows(title: string, rows: ChartRows, labelOf = (row: string): string => row): string[] {
    const { columns, used } = this;
    for (const code of Object.values(rows).flat()) used.add(code);
    const lines = Object.entries(rows).map(([row, codes]): [string, string[]] => [
      labelOf(row),
      columns.map(([, index]) => cell(codes[index], this.inColour)),
    ]);
    const headings = columns.map(([label]) => ` ${label}`.padEnd(CELL_WIDTH));
    return lines.length === 0 ? [] : [grid([[title, headings], ...lines])];
  }

  totals({ hard, soft }: TotalRows): string[] {
    return [...this.rows('Hard', hard), ...this.rows('Soft', soft)];
  }

  byCards({ byCards = {} }: HandRows, subject: string): string[] {
    return Object.entries(byCards).flatMap(([count, rows], index, all) => [
      `${subject} ${count}${index === all.length - 1 ? ' or more' : ''} cards:`,
      ...this.totals(rows),
    ]);
  }

  legend(): string {
    const codes = CHART_CODES.filter((code) => this.used.has(code));
    return codes.map((code) => `${cell(code, this.inColour)} ${CHART_LEGEND[code]}`).join('\n');
  }
}

function switchText({ hard, soft, pairs, blackjack }: SwitchValues): string[] {
  const cells = (textOf: (column: Column) => string): string[] =>
    UPCARDS.map((column) => textOf(column).padStart(VALUE_WIDTH));
  const rows: [string, number[]][] = [
    ...Object.entries(hard).map(([total, row]): [string, number[]] => [`Hard ${total}`, row]),
    ...Object.entries(soft).map(([total, row]): [string, number[]] => [`Soft ${total}`, row]),
    ...Object.entries(pairs).map(([value, row]): [string, number[]] => [pairLabel(value), row]),
    ['Blackjack', blackjack],
  ];
  return [
    "Switch if the two hands' values then add up to more. A 21 made by switching is soft 21.",
    grid([
      ['Value', cells(([label]) => label)],
      ...rows.map(([label, row]): [string, string[]] => [label, cells(([, index]) => row[index].toFixed(3))]),
    ]),
  ];
}

/** A chart for the terminal: the player's hand down the side, what the dealer shows across. */
export function chartText(chart: Chart, inColour: boolean): string {
  const { columns, afterHit, freeHand, afterDoubles = {}, bonusDraws = {}, switchValues } = chart;
  const sections = new Sections(
    columns?.map((name, index) => [name.replace('hard ', '').replace('soft ', 's'), index]) ?? UPCARDS,
    inColour,
  );
  return [
    ...(columns ? ["The dealer's total runs across; s marks a soft one."] : []),
    ...(switchValues ? switchText(switchValues) : []),
    ...sections.totals(chart),
    ...sections.rows('Pair', chart.pairs, pairLabel),
    ...sections.rows('Bonus draw', bonusDraws),
    ...(afterHit ? ['With three or more cards:', ...sections.totals(afterHit)] : []),
    ...sections.byCards(chart, 'With'),
    ...(freeHand
      ? ['A free hand:', ...sections.totals(freeHand), ...sections.byCards(freeHand, 'A free hand with')]
      : []),
    ...Object.entries(afterDoubles).flatMap(([count, rows]) => [
      `After ${count} double${count === '1' ? '' : 's'}:`,
      ...sections.totals(rows),
    ]),
    sections.legend(),
    chart.takeEvenMoney ? 'Take even money, but never insurance.' : 'Never take insurance or even money.',
  ].join('\n\n');
}
