import type { Player } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { at } from '../desk.js';
import { Field } from '../forms/fields.js';
import { JobButton } from '../jobs/job-button.js';
import { write } from '../jobs/write.js';

export function AccountJobs({ player }: { player: Player }): JSX.Element {
  const params = at(player.id);
  return (
    <>
      <JobButton
        needs="accounts"
        verb="Launch"
        subject={player.name}
        about="Makes a link that signs in as this player for up to a day."
        fields={<Field name="tableId" ifEmpty="empty for the lobby" />}
        request={(body) => write('post', '/v1/players/{id}/launches', { params, body })}
      />
      <JobButton
        needs="support"
        verb="Rename"
        subject={player.name}
        fields={<Field name="name" value={player.name} />}
        opensWith={player}
        request={({ name = '', reason }) =>
          write('patch', '/v1/players/{id}', { params, body: { name, reason } })
        }
      />
      <JobButton
        needs="support"
        verb="Erase"
        subject={player.name}
        about="Removes the name and external id, and signs the player out. Rounds and ledger entries stay."
        confirm={() => `Erase ${player.name}? This cannot be undone.`}
        request={(query) => write('delete', '/v1/players/{id}', { params: { ...params, query } })}
      />
    </>
  );
}
