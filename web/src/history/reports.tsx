import type { Round, Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Visitor } from '../account/visitor.js';
import { serviceTime } from '../shell/service.js';
import { Exports } from './exports.js';
import { chipsName, currenciesOf, type Filter } from './filter.js';
import { Reconciliation } from './reconciliation.js';
import { Returns } from './returns.js';

interface ReportsProps {
  visitor: Visitor;
  filter: Filter;
  tables: Table[];
  newest?: Round;
}

/** The books never mix two kinds of chips, so the reports and the exports beside them share one kind. */
export function Reports({ visitor, filter: listFilter, tables, newest }: ReportsProps): JSX.Element {
  const { client, player } = visitor;
  const isFiltered = listFilter.sandbox !== undefined || listFilter.currency !== undefined;
  const first = isFiltered ? listFilter : newest;
  const [chips, setChips] = useState<Filter>({
    sandbox: first?.sandbox ?? false,
    currency: first?.currency ?? undefined,
  });
  const filter = player ? listFilter : { ...listFilter, ...chips };
  if (filter.from && Date.parse(filter.from) > serviceTime())
    return <p class="panel">This period has not begun, so there is nothing to report or export.</p>;
  const kind = (value: Filter): JSX.Element => (
    <label class="tick" key={chipsName(value)}>
      <input
        type="radio"
        name="kind"
        checked={chipsName(chips) === chipsName(value)}
        onChange={() => setChips(value)}
      />
      {chipsName(value)}
    </label>
  );
  return (
    <>
      {!player && !isFiltered && (
        <div class="row" role="radiogroup" aria-labelledby="kind">
          <span id="kind">Reports and exports cover</span>
          {kind({ sandbox: false })}
          {currenciesOf(tables).map((currency) => kind({ sandbox: false, currency }))}
          {kind({ sandbox: true })}
        </div>
      )}
      <div class="columns">
        <Returns visitor={visitor} filter={filter} tables={tables} />
        {!player && <Reconciliation client={client} filter={filter} />}
        <Exports
          client={client}
          filter={filter}
          plainOnly={!player && !isFiltered && !chips.sandbox && !chips.currency}
        />
      </div>
    </>
  );
}
