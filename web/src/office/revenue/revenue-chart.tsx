import type { JSX } from 'preact';
import { DAY_MS } from '../../../../src/core/books/durations.js';
import type { Money } from '../../words/money.js';
import type { Figures } from './figures.js';

/** Past this, bars are too thin to see, and the axis leaves out the empty ends. */
const MOST_SLOTS = 400;

/** Counts days, or months. */
function ordinalOf(period: string): number {
  const [year, month, day] = period.split('-').map(Number);
  return day ? Date.parse(period) / DAY_MS : year * 12 + month;
}

interface RevenueChartProps {
  title: string;
  /** In order, and only those with play. */
  periods: Figures[];
  span: [first: string, last: string];
  money: Money;
}

/** Its labels are not in the drawing, so that they keep their size on a phone. */
export function RevenueChart({ title, periods, span, money }: RevenueChartProps): JSX.Element {
  const isLong = ordinalOf(span[1]) - ordinalOf(span[0]) >= MOST_SLOTS;
  const [first, last] = isLong ? [periods[0].name, periods.at(-1)!.name] : span;
  const slots = ordinalOf(last) - ordinalOf(first) + 1;
  const ranked = periods.toSorted((a, b) => b.revenue - a.revenue);
  const [best, worst] = [ranked[0], ranked.at(-1)!];
  const [top, bottom] = [Math.max(0, best.revenue), Math.min(0, worst.revenue)];
  const height = top - bottom || 1;
  const y = (amount: number): number => (100 * (bottom + height - amount)) / height;
  const said = ({ name, revenue }: Figures): string => `${money.text(revenue)} in ${name}`;
  const summary = best === worst ? `${said(best)}.` : `Highest ${said(best)}, lowest ${said(worst)}.`;
  return (
    <div class="revenue-chart" role="img" aria-label={`${title}. ${summary} The table has every figure.`}>
      <span>{top > 0 && money.text(top)}</span>
      <svg viewBox={`0 0 ${slots} 100`} preserveAspectRatio="none" aria-hidden="true">
        {periods.map(({ name, revenue }) => (
          <rect
            key={name}
            class={revenue < 0 ? 'loss' : 'gain'}
            x={ordinalOf(name) - ordinalOf(first) + 0.15}
            width={0.7}
            y={y(Math.max(0, revenue))}
            height={(100 * Math.abs(revenue)) / height}
          >
            <title>{`${name}: ${money.text(revenue)}`}</title>
          </rect>
        ))}
        <line x2={slots} y1={y(0)} y2={y(0)} />
      </svg>
      <span>{bottom < 0 && money.text(bottom)}</span>
      <p class="row spread">
        <span>{first}</span>
        {last !== first && <span>{last}</span>}
      </p>
    </div>
  );
}
