import './revenue.css';
import { dataOf, type Revenue as Report } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { ErrorNotice, WhenLoaded } from '../../shell/notice.js';
import { saveFile } from '../../shell/save-file.js';
import { useTask } from '../../shell/use-task.js';
import { useDesk, useFresh } from '../desk.js';
import { choicesIn, CurrencyAndBrand, Days, FilterChoice, Filters, FilterText } from '../forms/filters.js';
import { lookUp } from '../log/subjects.js';
import { type Asked, dayIn, queryIn } from './choices.js';
import { CurrencyRevenue } from './currency-revenue.js';
import { grouped } from './figures.js';

/** It ends where the report on show does, so that the two agree while play goes on. */
function Download({ asked: { query, lastDay }, to }: { asked: Asked; to: string }): JSX.Element {
  const { api } = useDesk().client;
  const task = useTask();
  const download = async (): Promise<void> => {
    const params = { query: { ...query, to, format: 'csv' as const } };
    const file = await dataOf(api.GET('/v1/reports/revenue', { params, parseAs: 'blob' }));
    const name = ['revenue', query.currency, query.brand, 'by', query.by, query.from, 'to', lastDay];
    saveFile(file, `${name.filter(Boolean).join('-')}.csv`);
  };
  return (
    <>
      <p class="row">
        <button aria-disabled={task.busy} onClick={() => task.run(download)}>
          Download CSV
        </button>
        <span class="quiet">It has a row for each brand and table, in smallest units such as cents.</span>
      </p>
      <ErrorNotice error={task.error} />
    </>
  );
}

export function Revenue({ query }: { query: URLSearchParams }): JSX.Element {
  const { client } = useDesk();
  const choices = choicesIn(query);
  const loaded = useFresh('revenue', async () => {
    const wanted = queryIn(choices);
    const report = (await dataOf(
      client.api.GET('/v1/reports/revenue', { params: { query: wanted } }),
    )) as Report;
    const asked = { query: wanted, lastDay: dayIn(wanted.timeZone, Date.parse(report.to) - 1) };
    return {
      asked,
      report,
      tables: await lookUp(
        client,
        report.data.map(({ tableId }) => tableId),
      ),
    };
  });
  const { value } = loaded;
  const currencies = grouped(value?.report.data ?? [], ({ currency }) => currency ?? '');
  return (
    <>
      <h1>Revenue</h1>
      <div class="panel">
        <Filters page="revenue" button="Show">
          <FilterChoice label="By" name="by" choices={choices} options={{ day: 'Day', month: 'Month' }} />
          <FilterText label="Time zone" name="timeZone" choices={{ timeZone: 'UTC', ...choices }} />
          <Days choices={choices} />
          <CurrencyAndBrand choices={choices} />
        </Filters>
        <WhenLoaded loaded={loaded}>
          {({ asked, report }) => (
            <>
              <p>
                From <time>{asked.query.from}</time> to <time>{asked.lastDay}</time>, in{' '}
                {asked.query.timeZone}.{' '}
                {report.data.length > 0
                  ? 'Revenue is what live players staked and paid in entry fees, less what they got back. Each currency stands alone.'
                  : 'No live play matches.'}
              </p>
              <Download asked={asked} to={report.to} />
            </>
          )}
        </WhenLoaded>
      </div>
      {value &&
        currencies
          .sort(([a], [b]) => a.localeCompare(b))
          .map(([code, rows]) => (
            <CurrencyRevenue key={code} rows={rows} asked={value.asked} tables={value.tables} />
          ))}
    </>
  );
}
