import { dataOf, type StaffKey } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { serviceTime } from '../shell/service.js';
import { utcTime } from '../words/numbers.js';
import { at, useDesk } from './desk.js';
import { Field, type Fields, ticked, Ticks, timeIn } from './fields.js';
import { JobButton } from './job.js';
import { Listing } from './listing.js';
import { Secret } from './secret.js';

const hasExpired = ({ expiresAt }: StaffKey): boolean =>
  !!expiresAt && Date.parse(expiresAt) <= serviceTime();

function stateOf(key: StaffKey): string {
  if (key.revokedAt) return `Revoked ${utcTime(key.revokedAt)}`;
  if (!key.expiresAt) return 'Works';
  return `${hasExpired(key) ? 'Expired' : 'Works until'} ${utcTime(key.expiresAt)}`;
}

function RevokeButton({ staffKey }: { staffKey: StaffKey }): JSX.Element | null {
  const { client, ownKey, can } = useDesk();
  const { id, name, scopes, revokedAt } = staffKey;
  if (revokedAt || hasExpired(staffKey) || !can(...scopes)) return null;
  return (
    <JobButton
      verb="Revoke"
      subject={name}
      about="The key stops at once. Keys and tokens that it made go on working."
      confirm={() =>
        `Revoke ${id === ownKey.id ? 'the key that you are using' : name}? This cannot be undone.`
      }
      perform={async (query) => {
        await dataOf(client.api.DELETE('/v1/keys/{id}', { params: { ...at(id), query } }));
        return 'The key is revoked.';
      }}
    />
  );
}

export function Keys(): JSX.Element {
  const { client, ownKey } = useDesk();
  const create = async (fields: Fields): Promise<JSX.Element> => {
    const { name = '', reason } = fields;
    const body = {
      name,
      scopes: ticked(fields, ownKey.scopes),
      expiresAt: timeIn(fields, 'expiresAt'),
      reason,
    };
    const { key } = await dataOf(client.api.POST('/v1/keys', { body }));
    return <Secret about={`The key for ${name}:`} value={key} />;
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
          perform={create}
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
            Actions: (key) => <RevokeButton staffKey={key} />,
          }}
        />
      </div>
    </>
  );
}
