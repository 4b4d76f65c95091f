import type { Round, Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Visitor } from '../account/visitor.js';
import { serviceTime } from '../shell/service.js';
import { Exports } from './exports.js';
import type { Filter } from './filter.js';
import { Reconciliation } from './reconciliation.js';
import { Returns } from './returns.js';

interface ReportsProps {
  visitor: Visitor;
  filter: Filter;
  tables: Table[];
  newest?: Round;
}

/** The books never mix live and play chips, so the reports and the exports beside them share one kind. */
export function Reports({ visitor, filter: listFilter, tables, newest }: ReportsProps): JSX.Element {
  const { client, player } = visitor;
  const [sandbox, setSandbox] = useState(listFilter.sandbox ?? newest?.sandbox ?? false);
  const filter = player ? listFilter : { ...listFilter, sandbox };
  if (filter.from && Date.parse(filter.from) > serviceTime())
    return <p class="panel">This period has not begun, so there is nothing to report or export.</p>;
  const kind = (text: string, value: boolean): JSX.Element => (
    <label class="tick">
      <input type="radio" name="kind" checked={sandbox === value} onChange={() => setSandbox(value)} />
      {text}
    </label>
  );
  return (
    <>
      {!player && listFilter.sandbox === undefined && (
        <div class="row" role="radiogroup" aria-labelledby="kind">
          <span id="kind">Reports and exports cover</span>
          {kind('live chips', false)}
          {kind('play chips', true)}
        </div>
      )}
      <div class="columns">
        <Returns visitor={visitor} filter={filter} tables={tables} />
        {!player && <Reconciliation client={client} filter={filter} />}
        <Exports client={client} filter={filter} />
      </div>
    </>
  );
}
