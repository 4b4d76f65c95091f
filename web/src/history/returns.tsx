import type { Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Visitor } from '../account/visitor.js';
import { Facts } from '../shell/facts.js';
import { WhenLoaded } from '../shell/notice.js';
import { useLoaded } from '../shell/use-loaded.js';
import { t } from '../words/language.js';
import { numberText, percent, signedPercent } from '../words/numbers.js';
import { chipsName, type Filter } from './filter.js';
import { ReturnChart } from './return-chart.js';
import {
  dailyReturns,
  marginOf,
  OWN_ROUNDS_CHARTED,
  type ReturnSeries,
  runningReturns,
} from './return-series.js';
import { tableName } from './table-name.js';

/** Below this the normal approximation behind the band is poor. */
const FEWEST_ROUNDS_TO_JUDGE = 30;

function verdictOn({ total, theoreticalReturn }: ReturnSeries): string {
  if (total.rounds < FEWEST_ROUNDS_TO_JUDGE) return t('history.tooFewRounds');
  const excess = total.actualReturn - theoreticalReturn;
  if (Math.abs(excess) <= marginOf(total)) return t('history.withinBand');
  return t(excess < 0 ? 'history.belowBand' : 'history.aboveBand');
}

function TableReturns({ all, tables }: { all: ReturnSeries[]; tables: Table[] }): JSX.Element {
  const [chosen, choose] = useState('');
  const busiest = all.reduce((most, other) => (other.total.rounds > most.total.rounds ? other : most));
  const series = all.find(({ tableId }) => tableId === chosen) ?? busiest;
  const { total, theoreticalReturn } = series;
  return (
    <>
      <label>
        {t('history.chartedTable')}
        <select value={series.tableId} onChange={(event) => choose(event.currentTarget.value)}>
          {all.map(({ tableId }) => (
            <option key={tableId} value={tableId}>
              {tableName(tableId, tables)}
            </option>
          ))}
        </select>
      </label>
      <ReturnChart series={series} label={t('history.chart', { table: tableName(series.tableId, tables) })} />
      <Facts
        facts={[
          [t('history.rounds'), numberText(total.rounds)],
          [t('history.actualReturn'), <span class="key actual">{signedPercent(total.actualReturn)}</span>],
          [
            t('history.theoreticalReturn'),
            <span class="key theory">{signedPercent(theoreticalReturn)}</span>,
          ],
          [
            t('history.band'),
            <span class="key band">
              {total.standardError ? `± ${percent(marginOf(total))}` : t('history.noBand')}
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
    ? t('history.returnScope', { count: OWN_ROUNDS_CHARTED })
    : `${filter.playerId ? 'This player’s' : 'All players’'} return by day, in ${chipsName(filter)}.`;
  return (
    <section class="panel" aria-labelledby="returns">
      <h2 id="returns">{t('history.return')}</h2>
      <p class="quiet">
        {scope} {t('history.returnOmits')}
      </p>
      <WhenLoaded loaded={returns}>
        {(all) =>
          all.length > 0 ? <TableReturns all={all} tables={tables} /> : <p>{t('history.nothingToChart')}</p>
        }
      </WhenLoaded>
    </section>
  );
}
