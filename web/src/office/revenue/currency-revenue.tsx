import type { RevenueRow } from 'blackjack-service/client';
import type { ComponentChildren, JSX } from 'preact';
import { type Fact, Facts } from '../../shell/facts.js';
import { Money } from '../../words/money.js';
import { numberText } from '../../words/numbers.js';
import { Panel, Rows } from '../listing.js';
import type { Subjects } from '../log/subjects.js';
import type { Asked } from './choices.js';
import { type Figures, grouped, totalOf } from './figures.js';
import { RevenueChart } from './revenue-chart.js';

function columnsOf(total: Figures, money: Money): Record<string, (figures: Figures) => ComponentChildren> {
  return {
    Rounds: ({ rounds }) => numberText(rounds),
    Wagered: ({ wagered }) => money.text(wagered),
    Paid: ({ paid }) => money.text(paid),
    ...(total.entryFees > 0 && { 'Entry fees': ({ entryFees }) => money.text(entryFees) }),
    ...(total.prizes > 0 && { Prizes: ({ prizes }) => money.text(prizes) }),
    ...(total.refunds > 0 && { Refunds: ({ refunds }) => money.text(refunds) }),
    Revenue: ({ revenue }) => <strong class={revenue < 0 ? 'bad' : undefined}>{money.text(revenue)}</strong>,
  };
}

interface CurrencyRevenueProps {
  /** All of one currency. */
  rows: RevenueRow[];
  asked: Asked;
  tables: Subjects;
}

export function CurrencyRevenue({
  rows,
  asked: { query, lastDay },
  tables,
}: CurrencyRevenueProps): JSX.Element {
  const money = new Money(rows[0]);
  const title = money.currency ?? 'Plain chips';
  const total = totalOf(title, rows);
  const columns = columnsOf(total, money);
  const sums = (keyOf: (row: RevenueRow) => string, nameOf = (key: string) => key): Figures[] =>
    grouped(rows, keyOf).map(([key, some]) => totalOf(nameOf(key), some));
  const periods = sums(({ period }) => period);
  const periodOf = (day: string): string => day.slice(0, periods[0].name.length);
  const table = (heading: string, figures: Figures[]): JSX.Element => (
    <Rows
      label={`${title} by ${heading.toLowerCase()}`}
      rows={figures}
      columns={{ [heading]: ({ name }) => name, ...columns }}
    />
  );
  const parts = {
    Brand: sums(({ brand }) => brand ?? 'No brand'),
    Table: sums(
      ({ tableId }) => tableId,
      (id) => tables.nameOf(id) ?? id,
    ),
  };
  return (
    <Panel title={title}>
      <div class="revenue-summary">
        <RevenueChart
          title={`Revenue by ${query.by}, ${title}`}
          periods={periods}
          span={[periodOf(query.from), periodOf(lastDay)]}
          money={money}
        />
        <Facts facts={Object.entries(columns).map(([name, cellOf]): Fact => [name, cellOf(total)])} />
      </div>
      <details open>
        <summary>By {query.by}</summary>
        {table(query.by === 'day' ? 'Day' : 'Month', periods.toReversed())}
      </details>
      {Object.entries(parts).map(([heading, figures]) => (
        <details key={heading}>
          <summary>By {heading.toLowerCase()}</summary>
          {table(
            heading,
            figures.toSorted((a, b) => b.revenue - a.revenue),
          )}
        </details>
      ))}
    </Panel>
  );
}
