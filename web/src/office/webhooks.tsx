import { dataOf, type JournalType, type Webhook } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { everyPage } from '../shell/service.js';
import { numberText, utcTime } from '../words/numbers.js';
import { countOf } from './count-of.js';
import { at, useDesk } from './desk.js';
import { Field, type Fields, numberIn, ticked, Ticks } from './forms/fields.js';
import { JobButton } from './jobs/job-button.js';
import { type Write, write } from './jobs/write.js';
import { Listing } from './listing.js';

const TYPES: JournalType[] = ['round', 'transfer', 'action'];

const hasFailedLast = ({ lastErrorAt, lastDeliveredAt }: Webhook): boolean =>
  (lastErrorAt ?? '') > (lastDeliveredAt ?? '');

/** Resend clears the count of failures, so that alone does not show that the receiver is back. */
function State({ webhook }: { webhook: Webhook }): JSX.Element {
  const { disabledAt, failures, lag, lastDeliveredAt } = webhook;
  if (disabledAt) return <span class="bad">Disabled at {utcTime(disabledAt)}, and keeping its place</span>;
  if (failures > 0) return <span class="bad">Failing, after {countOf(failures, 'attempt')}</span>;
  if (hasFailedLast(webhook))
    return lag > 0 ? (
      <span class="bad">Trying again, with no answer yet</span>
    ) : (
      <span>Nothing to send since it last failed</span>
    );
  if (lag > 0) return <span>Sending{lastDeliveredAt && `, last answered ${utcTime(lastDeliveredAt)}`}</span>;
  return <span>{lastDeliveredAt ? `Delivered ${utcTime(lastDeliveredAt)}` : 'Nothing delivered yet'}</span>;
}

function LastError({ webhook }: { webhook: Webhook }): JSX.Element | null {
  const { lastError, lastErrorAt } = webhook;
  if (!lastErrorAt) return null;
  const text = `${lastError} (${utcTime(lastErrorAt)})`;
  return hasFailedLast(webhook) ? <span>{text}</span> : <span class="quiet">Since mended: {text}</span>;
}

function WebhookJobs({ webhook }: { webhook: Webhook }): JSX.Element {
  const { id, url, next } = webhook;
  const { api } = useDesk().client;
  const params = at(id);
  // A job's title is stored, and the rest of a URL may hold a token.
  const { origin } = new URL(url);
  const warnOfSkip = async (fields: Fields): Promise<string | undefined> => {
    const from = numberIn(fields, 'from');
    if (from === undefined) return undefined;
    // Its place may have moved since the page was loaded.
    const all = await everyPage((query) => dataOf(api.GET('/v1/webhooks', { params: { query } })));
    const place = all.find((other) => other.id === id)?.next ?? next;
    if (from <= place) return undefined;
    const entries =
      from - place === 1
        ? `entry ${numberText(place)}`
        : `entries ${numberText(place)} to ${numberText(from - 1)}`;
    return `Skip ${entries}? The receiver has not had what is skipped, and will not get it.`;
  };
  return (
    <div class="row">
      <JobButton
        verb="Resend"
        subject={origin}
        about={`Tries again now, and starts a disabled webhook. Its next entry is ${numberText(next)}.`}
        fields={<Field name="from" kind="number" ifEmpty="empty to go on from there" />}
        warn={warnOfSkip}
        request={(fields) => {
          const body = { from: numberIn(fields, 'from'), reason: fields.reason };
          return write('post', '/v1/webhooks/{id}/rewind', { params, body });
        }}
      />
      <JobButton
        needs="read"
        verb="Change URL"
        subject={origin}
        about="It keeps its place and its secret, and starts again if it is disabled."
        fields={<Field name="url" value={url} />}
        opensWith={webhook}
        request={({ url = '', reason }) =>
          write('patch', '/v1/webhooks/{id}', { params, body: { url, reason } })
        }
      />
      <JobButton
        verb="Change secret"
        subject={origin}
        confirm={() =>
          `Change the secret for ${url}? The old one signs for one more day, and cannot be brought back.`
        }
        request={(body) => write('post', '/v1/webhooks/{id}/secret', { params, body })}
      />
      <JobButton
        verb="Delete"
        subject={origin}
        confirm={() => `Delete the webhook to ${url}? This cannot be undone.`}
        request={(query) => write('delete', '/v1/webhooks/{id}', { params: { ...params, query } })}
      />
    </div>
  );
}

export function Webhooks(): JSX.Element {
  const { api } = useDesk().client;
  const create = (fields: Fields): Write => {
    const { url = '', reason } = fields;
    const body = { url, types: ticked(fields, TYPES), from: numberIn(fields, 'from'), reason };
    return write('post', '/v1/webhooks', { body });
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
          request={create}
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
            Lag: ({ lag }) => numberText(lag),
            State: (webhook) => <State webhook={webhook} />,
            'Last error': (webhook) => <LastError webhook={webhook} />,
            Actions: (webhook) => <WebhookJobs webhook={webhook} />,
          }}
        />
      </div>
    </>
  );
}
