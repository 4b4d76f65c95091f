import { type ChangeTable, dataOf, type Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { variantOf } from '../../../src/engine/variants/index.js';
import { chips } from '../words/numbers.js';
import { at, useDesk } from './desk.js';
import { Field } from './fields.js';
import { JobButton } from './job.js';
import { Listing } from './listing.js';

function TableJobs({ table: { id, name, paused } }: { table: Table }): JSX.Element {
  const { api } = useDesk().client;
  const change = async (body: ChangeTable, outcome: string): Promise<string> => {
    await dataOf(api.PATCH('/v1/tables/{id}', { params: at(id), body }));
    return outcome;
  };
  return (
    <div class="row">
      <JobButton
        verb={paused ? 'Resume' : 'Pause'}
        subject={name}
        about="A paused table finishes its rounds, and takes no bets."
        perform={({ reason }) =>
          change({ paused: !paused, reason }, `The table is ${paused ? 'open' : 'paused'}.`)
        }
      />
      <JobButton
        verb="Rename"
        subject={name}
        fields={<Field name="name" value={name} />}
        perform={(fields) => change(fields, 'The table is renamed.')}
      />
      <JobButton
        verb="Retire"
        subject={name}
        about="A retired table finishes its rounds, and takes no new game or bet."
        confirm={() => `Retire ${name}? It can never be opened again.`}
        perform={async (query) => {
          await dataOf(api.DELETE('/v1/tables/{id}', { params: { ...at(id), query } }));
          return 'The table is retired.';
        }}
      />
    </div>
  );
}

export function Tables(): JSX.Element {
  const { api } = useDesk().client;
  return (
    <>
      <div class="row spread">
        <h1>Tables</h1>
        <a href="#/office/design">Design a table</a>
      </div>
      <div class="panel">
        <Listing<Table>
          label="Tables"
          ifEmpty="There are no tables."
          load={(query) => dataOf(api.GET('/v1/tables', { params: { query } }))}
          columns={{
            Name: ({ name }) => name,
            Id: ({ id }) => <code>{id}</code>,
            Rules: ({ id, rules }) => <a href={`#/office/design?like=${id}`}>{variantOf(rules).name}</a>,
            Bets: ({ minBet, maxBet }) => `${chips(minBet)} to ${chips(maxBet)}`,
            State: ({ retiredAt, paused }) =>
              retiredAt ? 'Retired' : paused ? <span class="bad">Paused</span> : 'Open',
            Actions: (table) => !table.retiredAt && <TableJobs table={table} />,
          }}
        />
      </div>
    </>
  );
}
