import type { Chart } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { CHART_CODES, CHART_LEGEND } from '../../../../src/core/analysis/chart.js';
import { Panel } from '../listing.js';

type Cell = string | number;
type Rows = Record<string, Cell[]>;
interface Group extends Partial<Record<'hard' | 'soft' | 'pairs' | 'other', Rows>> {
  byCards?: Record<string, Group>;
}

/** A heading, and its place in a row. */
type Column = [label: string, index: number];

const cardLabel = (value: string | number): string => (`${value}` === '1' ? 'A' : `${value}`);
/** Printed charts put the ace last. */
const UPCARDS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 1].map((value): Column => [cardLabel(value), value - 1]);
const GRIDS = [
  ['hard', 'Hard'],
  ['soft', 'Soft'],
  ['pairs', 'Pair'],
  ['other', 'Hand'],
] as const;

function Grid({
  label,
  heading,
  rows,
  columns,
}: {
  label: string;
  heading: string;
  rows: Rows;
  columns: Column[];
}): JSX.Element {
  const cell = (value: Cell): JSX.Element =>
    typeof value === 'number' ? <td>{value.toFixed(3)}</td> : <td data-play={value[0]}>{value}</td>;
  return (
    <div class="strategy" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th>{heading}</th>
            {columns.map(([name]) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {Object.entries(rows).map(([name, row]) => (
            <tr key={name}>
              <th scope="row">{heading === 'Pair' ? `${cardLabel(name)},${cardLabel(name)}` : name}</th>
              {columns.map(([, index]) => cell(row[index]))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function byCards(subject: string, { byCards = {} }: Group = {}): [string, Group][] {
  return Object.entries(byCards).map(([count, group], index, all) => [
    `${subject} ${count}${index === all.length - 1 ? ' or more' : ''} cards`,
    group,
  ]);
}

/** The parts that only some games have. */
function extrasOf(chart: Chart): [title: string, group: Group | undefined][] {
  const { switchValues, bonusDraws, afterHit, freeHand, afterDoubles = {} } = chart;
  return [
    [
      'Switch if the two hands’ values then add up to more',
      switchValues && { ...switchValues, other: { Blackjack: switchValues.blackjack } },
    ],
    ['Drawing to a bonus', bonusDraws && { other: bonusDraws }],
    ['With three or more cards', afterHit],
    ...byCards('With', chart),
    ['A free hand', freeHand],
    ...byCards('A free hand with', freeHand),
    ...Object.entries(afterDoubles).map(([count, group]): [string, Group] => [
      `After double ${count}`,
      group,
    ]),
  ];
}

export function StrategyChart({ chart }: { chart: Chart }): JSX.Element {
  const columns = chart.columns?.map((name, index): Column => [
    name.replace('hard ', '').replace('soft ', 's'),
    index,
  ]);
  const grids = (title: string, group: Group): JSX.Element => (
    <div class="strategies">
      {GRIDS.map(([kind, heading]) => {
        const rows = group[kind] ?? {};
        return (
          Object.keys(rows).length > 0 && (
            <Grid
              key={kind}
              label={`${title}: ${kind}`}
              heading={heading}
              rows={rows}
              columns={columns ?? UPCARDS}
            />
          )
        );
      })}
    </div>
  );
  const everyCode = JSON.stringify(chart);
  const legend = CHART_CODES.filter((code) => everyCode.includes(`"${code}"`));
  return (
    <Panel title="Best play">
      <p class="quiet">
        The dealer’s {columns ? 'total runs across, and s marks a soft one' : 'card runs across'}.{' '}
        {chart.takeEvenMoney
          ? 'Take even money, but never insurance.'
          : 'Never take insurance or even money.'}
      </p>
      {grids('Best play', chart)}
      {extrasOf(chart).map(
        ([title, group]) =>
          group && (
            <details key={title}>
              <summary>{title}</summary>
              {grids(title, group)}
            </details>
          ),
      )}
      <p class="row legend">
        {legend.map((code) => (
          <span key={code}>
            <b data-play={code[0]}>{code}</b> {CHART_LEGEND[code]}
          </span>
        ))}
      </p>
    </Panel>
  );
}
