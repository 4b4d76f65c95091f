import { dataOf, type JournalType, type Webhook } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { chips, counted, utcTime } from '../words/numbers.js';
import { at, useDesk } from './desk.js';
import { Field, type Fields, numberIn, ticked, Ticks } from './fields.js';
import { JobButton } from './job.js';
import { Listing } from './listing.js';
import { Secret } from './secret.js';

const TYPES: JournalType[] = ['round', 'transfer', 'action'];

function State({ webhook: { disabledAt, failures, lastDeliveredAt } }: { webhook: Webhook }): JSX.Element {
  if (disabledAt) return <span class="bad">Stopped by the receiver at {utcTime(disabledAt)}</span>;
  if (failures > 0) return <span class="bad">Failing, after {counted(failures, 'attempt')}</span>;
  return <span>{lastDeliveredAt ? `Delivered ${utcTime(lastDeliveredAt)}` : 'Nothing delivered yet'}</span>;
}

function WebhookJobs({ webhook: { id, url, next } }: { webhook: Webhook }): JSX.Element {
  const { api } = useDesk().client;
  const params = at(id);
  return (
    <div class="row">
      <JobButton
        verb="Resend"
        subject={url}
        about={`Tries again now, and starts a stopped webhook. Its next entry is ${chips(next)}.`}
        fields={<Field name="from" kind="number" ifEmpty="empty to go on from there" />}
        perform={async (fields) => {
          const body = { from: numberIn(fields, 'from'), reason: fields.reason };
          const rewound = await dataOf(api.POST('/v1/webhooks/{id}/rewind', { params, body }));
          return `Delivery goes on from entry ${chips(rewound.next)}.`;
        }}
      />
      <JobButton
        verb="Change secret"
        subject={url}
        confirm={() => 'Change the secret? The old one signs for one more day, and cannot be brought back.'}
        perform={async (body) => {
          const { secret } = await dataOf(api.POST('/v1/webhooks/{id}/secret', { params, body }));
          return <Secret about="The new signing secret:" value={secret} />;
        }}
      />
      <JobButton
        verb="Delete"
        subject={url}
        confirm={() => 'Delete this webhook? This cannot be undone.'}
        perform={async (query) => {
          await dataOf(api.DELETE('/v1/webhooks/{id}', { params: { ...params, query } }));
          return 'The webhook is deleted.';
        }}
      />
    </div>
  );
}

export function Webhooks(): JSX.Element {
  const { api } = useDesk().client;
  const create = async (fields: Fields): Promise<JSX.Element> => {
    const { url = '', reason } = fields;
    const body = { url, types: ticked(fields, TYPES), from: numberIn(fields, 'from'), reason };
    const { secret } = await dataOf(api.POST('/v1/webhooks', { body }));
    return <Secret about="The receiver checks signatures with this secret:" value={secret} />;
  };
  return (
    <>
      <div class="row spread">
        <h1>Webhooks</h1>
        <JobButton
          needs="read"
          verb="Add a webhook"
          fields={
            <>
              <Field name="url" />
              <Ticks legend="Entries to send" names={TYPES} checked />
              <Field name="from" kind="number" ifEmpty="empty to start from now" />
            </>
          }
          perform={create}
        />
      </div>
      <div class="panel">
        <Listing<Webhook>
          label="Webhooks"
          ifEmpty="There are no webhooks."
          load={(query) => dataOf(api.GET('/v1/webhooks', { params: { query } }))}
          columns={{
            URL: ({ url }) => <code>{url}</code>,
            Sends: ({ types }) => types.join(', '),
            Lag: ({ lag }) => chips(lag),
            State: (webhook) => <State webhook={webhook} />,
            'Last error': ({ lastError, lastErrorAt }) =>
              lastErrorAt && `${lastError} (${utcTime(lastErrorAt)})`,
            Actions: (webhook) => <WebhookJobs webhook={webhook} />,
          }}
        />
      </div>
    </>
  );
}
