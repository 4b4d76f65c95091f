import { dataOf } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { type Fact, Facts } from '../../shell/facts.js';
import { WhenLoaded } from '../../shell/notice.js';
import { utcTime } from '../../words/numbers.js';
import { at, useDesk, useFresh } from '../desk.js';
import { choicesIn } from '../forms/filters.js';
import { Panel } from '../listing.js';
import { LogListing } from '../log/log.js';
import { getHealth, Owed, State } from './health.js';
import { Transactions } from './transactions.js';
import { WalletJobs } from './wallet-jobs.js';

export function WalletRecord({ query }: { query: URLSearchParams }): JSX.Element {
  const { client, can } = useDesk();
  const choices = choicesIn(query);
  const { id = 'none' } = choices;
  const loaded = useFresh(id, () =>
    Promise.all([
      getHealth(client, id),
      can('wallets') ? dataOf(client.api.GET('/v1/wallets/{id}', { params: at(id) })) : undefined,
    ]),
  );
  return (
    <WhenLoaded loaded={loaded}>
      {([health, wallet]) => {
        const facts: Fact[] = [
          ['State', <State wallet={wallet} health={health} />],
          ['Owed', <Owed health={health} />],
          ['Last error', health.lastError],
          [
            'Last answer',
            health.owed.length > 0 && health.lastConfirmedAt && utcTime(health.lastConfirmedAt),
          ],
          ['URL', wallet && <code>{wallet.url}</code>],
        ];
        return (
          <>
            <h1>Wallet {id}</h1>
            <Panel title="Health">
              <Facts facts={facts.filter(([, value]) => value)} />
              <p class="quiet">
                A debt is a payout or a returned stake that the wallet has not confirmed. The service sends it
                again by itself, at least every five minutes, unless the wallet is disabled.
              </p>
              {wallet && <WalletJobs wallet={wallet} />}
            </Panel>
            <Transactions walletId={id} choices={choices} />
            {can('read') && (
              <Panel title="What staff did">
                <LogListing filter={() => ({ subjectId: id })} limit={10} />
              </Panel>
            )}
          </>
        );
      }}
    </WhenLoaded>
  );
}
