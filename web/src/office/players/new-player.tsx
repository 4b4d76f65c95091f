import { type CreatePlayer, dataOf } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { WhenLoaded } from '../../shell/notice.js';
import { everyPage } from '../../shell/service.js';
import { useLoaded } from '../../shell/use-loaded.js';
import { useDesk } from '../desk.js';
import { Choice, Field, type Fields } from '../forms/fields.js';
import { JobButton } from '../jobs/job-button.js';
import { write } from '../jobs/write.js';

const PLAY_CHIPS = 'sandbox';

const named = (values: string[]): Record<string, string> =>
  Object.fromEntries(values.sort().map((value) => [value, value]));

function WalletChoice(): JSX.Element {
  const { api } = useDesk().client;
  const wallets = useLoaded('wallets', () =>
    everyPage((query) => dataOf(api.GET('/v1/wallets', { params: { query } }))),
  );
  return (
    <WhenLoaded loaded={wallets}>
      {(all) => (
        <Choice
          name="walletId"
          options={{ '': 'None: keep the balance here', ...named(all.map(({ id }) => id)) }}
        />
      )}
    </WhenLoaded>
  );
}

function playerIn({ name = '', externalId, currency, brand, walletId, reason }: Fields): CreatePlayer {
  const chips = currency === PLAY_CHIPS ? { sandbox: true } : { currency };
  return { name, externalId, ...chips, brand: brand?.toLowerCase(), walletId, reason };
}

function question({ name, sandbox, currency, brand, walletId }: CreatePlayer): string {
  const terms = [
    sandbox ? 'play chips' : (currency ?? 'plain live chips'),
    brand ? `the brand ${brand}` : 'no brand',
    walletId ? `the wallet ${walletId}` : 'no wallet',
  ];
  return `Add ${name}, with ${new Intl.ListFormat('en-GB').format(terms)}? None of these can change later.`;
}

export function NewPlayer(): JSX.Element {
  const { currencies, can } = useDesk();
  const chips = {
    '': 'None: plain live chips',
    ...named(currencies.map(({ code }) => code)),
    [PLAY_CHIPS]: 'None: play chips',
  };
  return (
    <JobButton
      needs="accounts"
      verb="Add a player"
      fields={
        <>
          <Field name="name" />
          <Field name="externalId" ifEmpty="optional" />
          <Choice name="currency" options={chips} />
          <Field name="brand" ifEmpty="optional" />
          {can('wallets') ? (
            <WalletChoice />
          ) : (
            <Field name="walletId" ifEmpty="empty to keep the balance here" />
          )}
        </>
      }
      confirm={(fields) => question(playerIn(fields))}
      request={(fields) => write('post', '/v1/players', { body: playerIn(fields) })}
    />
  );
}
