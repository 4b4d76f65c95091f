import { jsonWithBigints } from '../../api/reports/json-with-bigints.js';
import { BAND_ERRORS } from '../../core/analysis/return-estimate.js';
import type { TableReturn } from '../../core/analysis/returns-tally.js';
import { showId } from '../../core/audit/difference.js';
import type { Chips } from '../../core/books/chips.js';
import type { Figures, Reports } from '../../core/history/figures.js';
import { grouped, percent } from '../odds-text.js';

const counted = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;

const nameOf = (chips: Chips): string =>
  chips === 'live' ? 'live chips' : chips === 'sandbox' ? 'play chips' : showId(chips);

function cardsText({
  verdict,
  shoes,
  pValue,
  damagedRounds,
  waitingForRoundId,
  to,
}: Reports['cards']): string {
  return [
    `${verdict} in ${counted(shoes, 'shoe')}`,
    pValue !== null && `p = ${pValue.toPrecision(2)}`,
    damagedRounds > 0 && `without ${counted(damagedRounds, 'damaged deal')}`,
    waitingForRoundId && `up to ${to}, when round ${showId(waitingForRoundId)} began, which is under way`,
  ]
    .filter(Boolean)
    .join(', ');
}

function returnText({
  rounds,
  actualReturn,
  standardError,
  theoreticalReturn,
  outsideBand,
}: TableReturn): string {
  // A few rounds that ended alike show no spread, which is no sign of precision.
  const error = standardError ? ` ± ${percent(standardError, 2)}` : '';
  const mark = outsideBand ? `: more than ${BAND_ERRORS} standard errors apart` : '';
  return `${percent(actualReturn, 2)}${error} in ${counted(rounds, 'round')}, against ${percent(theoreticalReturn, 2)} with best play${mark}`;
}

/** For each kind of chips, the verdict on its cards and each table's return. These are evidence, and never a fault. */
export function figuresSummary(figures: Figures): string[] {
  const lines = [...figures.reports()].flatMap(([chips, { cards, returns }]) => [
    `Cards, ${nameOf(chips)}: ${cardsText(cards)}`,
    ...returns.totals.map(
      (table) => `Return at ${showId(table.tableId)}, ${nameOf(chips)}: ${returnText(table)}`,
    ),
  ]);
  if (figures.unreadableRounds > 0)
    lines.push(`Left out of these figures: ${counted(figures.unreadableRounds, 'unreadable round')}`);
  return lines;
}

/** `cards` and `returns` as the API gives them, under `live`, `sandbox` or a currency's code. */
export function figuresJson(figures: Figures): string {
  return jsonWithBigints(Object.fromEntries(figures.reports()));
}
