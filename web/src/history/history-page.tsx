import './history.css';
import type { Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import type { Visitor } from '../account/visitor.js';
import { WhenLoaded } from '../shell/notice.js';
import { listTables } from '../shell/service.js';
import { useLoaded } from '../shell/use-loaded.js';
import { Exports } from './exports.js';
import { FileCheck } from './file-check.js';
import { filterFrom } from './filter.js';
import { FilterForm } from './filter-form.js';
import { Reconciliation } from './reconciliation.js';
import { Returns } from './returns.js';
import { listRounds, RoundList } from './round-list.js';

interface HistoryProps {
  visitor: Visitor;
  query: URLSearchParams;
}

function History({ visitor, query, tables }: HistoryProps & { tables: Table[] }): JSX.Element {
  const { client, player } = visitor;
  const filter = filterFrom(query);
  const firstPage = useLoaded(query.toString(), () => listRounds(visitor, filter));
  // Reports never mix the two kinds of chips, so unless one is chosen they take the newest round's.
  const reportFilter = firstPage.value && {
    ...filter,
    sandbox: filter.sandbox ?? firstPage.value.data[0]?.sandbox,
  };
  return (
    <>
      <section class="panel" aria-label="Round list">
        <FilterForm key={query.toString()} query={query} tables={tables} isStaff={!player} />
        <WhenLoaded loaded={firstPage}>
          {(page) => <RoundList visitor={visitor} filter={filter} tables={tables} firstPage={page} />}
        </WhenLoaded>
      </section>
      <div class="columns">
        {reportFilter && <Returns visitor={visitor} filter={reportFilter} tables={tables} />}
        {reportFilter && !player && <Reconciliation client={client} filter={reportFilter} />}
        <div class="stack">
          <Exports client={client} filter={filter} />
          <FileCheck />
        </div>
      </div>
    </>
  );
}

export function HistoryPage(props: HistoryProps): JSX.Element {
  const tables = useLoaded('tables', () => listTables(props.visitor.client));
  return (
    <div class="stack">
      <h1>{props.visitor.player ? 'Your history' : 'All players’ history'}</h1>
      <WhenLoaded loaded={tables}>{(all) => <History {...props} tables={all} />}</WhenLoaded>
    </div>
  );
}
