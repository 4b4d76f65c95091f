import type { Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Visitor } from '../account/visitor.js';
import { Facts } from '../shell/facts.js';
import { WhenLoaded } from '../shell/notice.js';
import { useLoaded } from '../shell/use-loaded.js';
import { chips, percent, signedPercent } from '../words/numbers.js';
import { chipsName, type Filter } from './filter.js';
import { ReturnChart } from './return-chart.js';
import {
  dailyReturns,
  marginOf,
  OWN_ROUNDS_CHARTED,
  type ReturnSeries,
  runningReturns,
} from './return-series.js';

/** Below this the normal approximation behind the band is poor. */
const FEWEST_ROUNDS_TO_JUDGE = 30;

function verdictOn({ total, theoreticalReturn }: ReturnSeries): string {
  if (total.rounds < FEWEST_ROUNDS_TO_JUDGE) return 'Too few rounds to judge.';
  const excess = total.actualReturn - theoreticalReturn;
  if (Math.abs(excess) <= marginOf(total)) return 'Within the band: luck explains the difference.';
  const cause = excess < 0 ? ' Mistakes in play also lower the return.' : '';
  return `${excess < 0 ? 'Below' : 'Above'} the band, which luck alone leaves one time in twenty.${cause}`;
}

function TableReturns({ all, tables }: { all: ReturnSeries[]; tables: Table[] }): JSX.Element {
  const [chosen, choose] = useState('');
  const busiest = all.reduce((most, other) => (other.total.rounds > most.total.rounds ? other : most));
  const series = all.find(({ tableId }) => tableId === chosen) ?? busiest;
  const { total, theoreticalReturn } = series;
  const nameOf = (tableId: string): string => tables.find(({ id }) => id === tableId)?.name ?? tableId;
  return (
    <>
      <label>
        Table in the chart
        <select value={series.tableId} onChange={(event) => choose(event.currentTarget.value)}>
          {all.map(({ tableId }) => (
            <option key={tableId} value={tableId}>
              {nameOf(tableId)}
            </option>
          ))}
        </select>
      </label>
      <ReturnChart series={series} label={`Actual against theoretical return at ${nameOf(series.tableId)}`} />
      <Facts
        facts={[
          ['Rounds', chips(total.rounds)],
          ['Actual return', <span class="key actual">{signedPercent(total.actualReturn)}</span>],
          ['Theoretical return', <span class="key theory">{signedPercent(theoreticalReturn)}</span>],
          [
            '95% band',
            <span class="key band">
              {total.standardError ? `± ${percent(marginOf(total))}` : 'none yet'}
            </span>,
          ],
        ]}
      />
      <p>{verdictOn(series)}</p>
    </>
  );
}

export function Returns({
  visitor,
  filter,
  tables,
}: {
  visitor: Visitor;
  filter: Filter;
  tables: Table[];
}): JSX.Element {
  const { client, player } = visitor;
  const returns = useLoaded(JSON.stringify(filter), (signal) =>
    player ? runningReturns(client, filter, player.id) : dailyReturns(client, filter, signal),
  );
  const scope = player
    ? `Your running return over up to ${OWN_ROUNDS_CHARTED} of your latest rounds`
    : `${filter.playerId ? 'This player’s' : 'All players’'} return by day, in ${chipsName(filter)}`;
  return (
    <section class="panel" aria-labelledby="returns">
      <h2 id="returns">Return</h2>
      <p class="quiet">{scope}. Side bets, practice cards and tournaments are left out.</p>
      <WhenLoaded loaded={returns}>
        {(all) =>
          all.length > 0 ? <TableReturns all={all} tables={tables} /> : <p>Nothing to chart yet.</p>
        }
      </WhenLoaded>
    </section>
  );
}
