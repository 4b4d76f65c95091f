import { type BlackjackClient, type ChangeTable, dataOf, type Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { variantOf } from '../../../src/core/engine/variants/index.js';
import { beatableText } from './design/beatable.js';
import { limitsText } from './design/limits-text.js';
import { at, useDesk } from './desk.js';
import { Field } from './forms/fields.js';
import { JobButton } from './jobs/job-button.js';
import { type Write, write } from './jobs/write.js';
import { Listing } from './listing.js';

/** The service takes `live: true` as it comes, so the office says first what the risk is. */
async function liveQuestion(client: BlackjackClient, table: Table): Promise<string> {
  const warning = await beatableText(client, table);
  return `${warning} Let live players play at ${table.name}${warning && ', and take that risk'}?`;
}

function TableJobs({ table }: { table: Table }): JSX.Element {
  const { id, name, paused, live } = table;
  const { client } = useDesk();
  const change = (body: ChangeTable): Write => write('patch', '/v1/tables/{id}', { params: at(id), body });
  return (
    <div class="row">
      <JobButton
        verb={paused ? 'Resume' : 'Pause'}
        subject={name}
        about="A paused table finishes its rounds, and takes no bets."
        request={({ reason }) => change({ paused: !paused, reason })}
      />
      <JobButton
        verb={live ? 'Bar live players' : 'Admit live players'}
        subject={name}
        about="A round under way is finished. Play chips may play at any table."
        confirm={live ? undefined : () => liveQuestion(client, table)}
        request={({ reason }) => change({ live: !live, reason })}
      />
      <JobButton
        verb="Rename"
        subject={name}
        fields={<Field name="name" value={name} />}
        opensWith={table}
        request={(fields) => change({ name: fields.name, reason: fields.reason })}
      />
      <JobButton
        verb="Retire"
        subject={name}
        about="A retired table finishes its rounds, and takes no new game or bet."
        confirm={() => `Retire ${name}? It can never be opened again.`}
        request={(query) => write('delete', '/v1/tables/{id}', { params: { ...at(id), query } })}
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
            Bets: limitsText,
            Currency: ({ currency }) => currency ?? 'Plain chips',
            Brand: ({ brand }) => brand ?? 'Every brand',
            Players: ({ live }) => (live ? 'Live and play chips' : 'Play chips only'),
            Risk: ({ id, name }) => (
              <a href={`#/office/exposure?id=${id}`} aria-label={`Exposure of ${name}`}>
                Exposure
              </a>
            ),
            State: ({ retiredAt, paused }) =>
              retiredAt ? 'Retired' : paused ? <span class="bad">Paused</span> : 'Open',
            Actions: (table) => !table.retiredAt && <TableJobs table={table} />,
          }}
        />
      </div>
    </>
  );
}
