import type { Wallet } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { at } from '../desk.js';
import { Field } from '../forms/fields.js';
import { JobButton } from '../jobs/job-button.js';
import { write } from '../jobs/write.js';

export function RegisterWallet(): JSX.Element {
  return (
    <JobButton
      verb="Register a wallet"
      about="The service will ask this URL for every stake of its players, and pay their winnings to it. A wallet is never deleted, and its id never changes."
      fields={
        <>
          <Field name="walletId" />
          <Field name="url" />
        </>
      }
      request={({ walletId = '', url = '', reason }) =>
        write('post', '/v1/wallets', { body: { id: walletId, url, reason } })
      }
    />
  );
}

export function WalletJobs({ wallet }: { wallet: Wallet }): JSX.Element {
  const { id, url, disabledAt } = wallet;
  const params = at(id);
  return (
    <div class="row">
      <JobButton
        verb="Change URL"
        subject={id}
        about="It keeps its secret. If it is disabled it starts again, even with the same URL."
        fields={<Field name="url" value={url} />}
        opensWith={disabledAt ? undefined : wallet}
        confirm={(fields) => `Send every stake of ${id}, and all that it is owed, to ${fields.url}?`}
        request={({ url = '', reason }) =>
          write('patch', '/v1/wallets/{id}', { params, body: { url, reason } })
        }
      />
      <JobButton
        verb="Change secret"
        subject={id}
        confirm={() =>
          `Change the secret of ${id}? The old one signs for one more day, and cannot be brought back.`
        }
        request={(body) => write('post', '/v1/wallets/{id}/secret', { params, body })}
      />
    </div>
  );
}
