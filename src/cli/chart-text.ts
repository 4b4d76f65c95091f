import { styleText } from 'node:util';
import { type Chart, CHART_CODES, CHART_LEGEND, type ChartCode, type ChartRows } from '../analysis/chart.js';

const CELL_WIDTH = 4;
const LABEL_WIDTH = 7;

const BACKGROUNDS = {
  H: 'bgGreen',
  S: 'bgYellow',
  Dh: 'bgCyan',
  Ds: 'bgCyan',
  Rh: 'bgRed',
  Rs: 'bgRed',
  R: 'bgRed',
  P: 'bgMagenta',
} as const;

const cardLabel = (value: number): string => (value === 1 ? 'A' : `${value}`);

/** Printed charts put the ace last. */
const UPCARDS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 1];

function cell(code: ChartCode): string {
  const text = ` ${code}`.padEnd(CELL_WIDTH);
  const coloured = process.stdout.isTTY && !process.env.NO_COLOR && code !== '-';
  return coloured ? styleText(['black', BACKGROUNDS[code]], text) : text;
}

function section(title: string, rows: ChartRows, labelOf = (row: string): string => row): string {
  const upcards = UPCARDS.map((upcard) => ` ${cardLabel(upcard)}`.padEnd(CELL_WIDTH));
  const lines = Object.entries(rows).map(
    ([row, codes]) =>
      labelOf(row).padEnd(LABEL_WIDTH) + UPCARDS.map((upcard) => cell(codes[upcard - 1])).join(''),
  );
  return [title.padEnd(LABEL_WIDTH) + upcards.join(''), ...lines].map((line) => line.trimEnd()).join('\n');
}

function legend({ hard, soft, pairs, afterHit }: Chart): string {
  const sections = [hard, soft, pairs, afterHit?.hard ?? {}, afterHit?.soft ?? {}];
  const used = sections.flatMap((rows) => Object.values(rows).flat());
  return CHART_CODES.filter((code) => used.includes(code))
    .map((code) => `${cell(code)} ${CHART_LEGEND[code]}`)
    .join('\n');
}

/** A chart for the terminal: the player's hand down the side, the dealer's upcard across. */
export function chartText(chart: Chart): string {
  const { hard, soft, pairs, afterHit, takeEvenMoney } = chart;
  const pairLabel = (row: string): string => `${cardLabel(Number(row))},${cardLabel(Number(row))}`;
  const parts = [section('Hard', hard), section('Soft', soft), section('Pair', pairs, pairLabel)];
  if (afterHit)
    parts.push('With three or more cards:', section('Hard', afterHit.hard), section('Soft', afterHit.soft));
  parts.push(
    legend(chart),
    takeEvenMoney ? 'Take even money, but never insurance.' : 'Never take insurance or even money.',
  );
  return parts.join('\n\n');
}
