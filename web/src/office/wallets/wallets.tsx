import { dataOf, type Wallet, type WalletHealth } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useDesk } from '../desk.js';
import { officeLink } from '../links.js';
import { Listing, type Page, type PageQuery } from '../listing.js';
import { getHealth, Owed, State } from './health.js';
import { RegisterWallet, WalletJobs } from './wallet-jobs.js';

interface Row {
  wallet: Wallet;
  health: WalletHealth;
}

export function Wallets(): JSX.Element {
  const { client } = useDesk();
  const load = async (query: PageQuery): Promise<Page<Row>> => {
    const page = await dataOf(client.api.GET('/v1/wallets', { params: { query } }));
    const rows = page.data.map(async (wallet) => ({ wallet, health: await getHealth(client, wallet.id) }));
    return { ...page, data: await Promise.all(rows) };
  };
  return (
    <>
      <div class="row spread">
        <h1>Wallets</h1>
        <RegisterWallet />
      </div>
      <div class="panel">
        <Listing<Row>
          label="Wallets"
          ifEmpty="No wallet is registered, so every balance is kept here."
          limit={10}
          load={load}
          columns={{
            Wallet: ({ wallet: { id } }) => <a href={officeLink('wallet', { id })}>{id}</a>,
            URL: ({ wallet }) => <code>{wallet.url}</code>,
            Health: (row) => <State {...row} />,
            Owed: ({ health }) => <Owed health={health} />,
            'Last error': ({ health }) => health.lastError,
            Actions: ({ wallet }) => <WalletJobs wallet={wallet} />,
          }}
        />
      </div>
    </>
  );
}
