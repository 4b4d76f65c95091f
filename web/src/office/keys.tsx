import { dataOf, type StaffKey } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { WhenLoaded } from '../shell/notice.js';
import { everyPage, serviceTime } from '../shell/service.js';
import { useLoaded } from '../shell/use-loaded.js';
import { utcTime } from '../words/numbers.js';
import { at, useDesk } from './desk.js';
import { Choice, Field, type Fields, ticked, Ticks, timeIn } from './forms/fields.js';
import { JobButton } from './jobs/job-button.js';
import { type Write, write } from './jobs/write.js';
import { officeLink } from './links.js';
import { Listing } from './listing.js';

const hasExpired = ({ expiresAt }: StaffKey): boolean =>
  !!expiresAt && Date.parse(expiresAt) <= serviceTime();

function stateOf(key: StaffKey): string {
  if (key.revokedAt) return `Revoked ${utcTime(key.revokedAt)}`;
  if (!key.expiresAt) return 'Works';
  return `${hasExpired(key) ? 'Expired' : 'Works until'} ${utcTime(key.expiresAt)}`;
}

const works = (key: StaffKey): boolean => !key.revokedAt && !hasExpired(key);

function SuccessorField({ id }: { id: string }): JSX.Element {
  const { api } = useDesk().client;
  const keys = useLoaded(id, () => everyPage((query) => dataOf(api.GET('/v1/keys', { params: { query } }))));
  return (
    <WhenLoaded loaded={keys}>
      {(all) => {
        const others = all.filter((key) => key.id !== id && works(key));
        const named = others.map((key) => [key.id, `${key.name} (made ${utcTime(key.createdAt)})`] as const);
        return (
          <Choice
            name="successor"
            options={{
              '': 'None: end them all',
              ...Object.fromEntries(named),
              operator: 'The operator’s own key',
            }}
          />
        );
      }}
    </WhenLoaded>
  );
}

/** An expired key can be revoked too, since what it made may outlive it. */
function RevokeButton({ staffKey }: { staffKey: StaffKey }): JSX.Element | null {
  const { ownKey, can } = useDesk();
  const { id, name, scopes, revokedAt } = staffKey;
  if (revokedAt || !can(...scopes)) return null;
  const which = id === ownKey.id ? 'the key that you are using' : name;
  return (
    <JobButton
      verb="Revoke"
      subject={name}
      about="The key stops at once, and so do the keys, tokens, launch links, webhooks and wallets that it made. If it has not leaked, name a successor to take them over."
      fields={<SuccessorField id={id} />}
      confirm={({ successor }) =>
        successor
          ? `Revoke ${which}, and hand all that it made to its successor? This cannot be undone.`
          : `Revoke ${which}, and end every key, token, launch link and webhook that comes from it? Players with such a token are signed out. This cannot be undone.`
      }
      request={(query) => write('delete', '/v1/keys/{id}', { params: { ...at(id), query } })}
    />
  );
}

export function Keys(): JSX.Element {
  const { client, ownKey, can } = useDesk();
  const create = (fields: Fields): Write => {
    const { name = '', reason } = fields;
    const body = {
      name,
      scopes: ticked(fields, ownKey.scopes),
      expiresAt: timeIn(fields, 'expiresAt'),
      reason,
    };
    return write('post', '/v1/keys', { body });
  };
  const latest = ownKey.expiresAt ? 'empty for when yours does' : 'empty for never';
  return (
    <>
      <div class="row spread">
        <h1>Staff keys</h1>
        <JobButton
          verb="Make a key"
          fields={
            <>
              <Field name="name" />
              <Ticks legend="Scopes" names={ownKey.scopes} />
              <Field name="expiresAt" kind="time" ifEmpty={latest} />
            </>
          }
          request={create}
        />
      </div>
      <div class="panel">
        <Listing<StaffKey>
          label="Staff keys"
          ifEmpty="No key has been made."
          load={(query) => dataOf(client.api.GET('/v1/keys', { params: { query } }))}
          columns={{
            Name: ({ name }) => name,
            Scopes: ({ scopes }) => scopes.join(', '),
            State: stateOf,
            'Last used': ({ lastUsedAt }) => (lastUsedAt ? <time>{utcTime(lastUsedAt)}</time> : 'Never'),
            ...(can('read') && {
              Log: ({ id, name }) => (
                <a href={officeLink('log', { actorId: id })} aria-label={`What it did: ${name}`}>
                  What it did
                </a>
              ),
            }),
            Actions: (key) => <RevokeButton staffKey={key} />,
          }}
        />
      </div>
    </>
  );
}
