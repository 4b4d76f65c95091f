import { dataOf, type Player } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { at, useDesk } from './desk.js';
import { Field } from './fields.js';
import { JobButton } from './job.js';
import { Secret } from './secret.js';

export function AccountJobs({ player }: { player: Player }): JSX.Element {
  const { api } = useDesk().client;
  const params = at(player.id);
  return (
    <>
      <JobButton
        needs="accounts"
        verb="Launch"
        subject={player.name}
        about="Makes a link that signs in as this player for a day."
        fields={<Field name="tableId" ifEmpty="empty for the lobby" />}
        perform={async (body) => {
          const { url } = await dataOf(api.POST('/v1/players/{id}/launches', { params, body }));
          return <Secret about="The link works once, within a minute." value={url} />;
        }}
      />
      <JobButton
        needs="support"
        verb="Rename"
        subject={player.name}
        fields={<Field name="name" value={player.name} />}
        perform={async ({ name = '', reason }) => {
          await dataOf(api.PATCH('/v1/players/{id}', { params, body: { name, reason } }));
          return 'The player is renamed.';
        }}
      />
      <JobButton
        needs="support"
        verb="Erase"
        subject={player.name}
        about="Removes the name and external id, and signs the player out. Rounds and ledger entries stay."
        confirm={() => `Erase ${player.name}? This cannot be undone.`}
        perform={async (query) => {
          await dataOf(api.DELETE('/v1/players/{id}', { params: { ...params, query } }));
          return 'The player is erased.';
        }}
      />
    </>
  );
}
