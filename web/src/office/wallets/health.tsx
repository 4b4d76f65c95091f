import { type BlackjackClient, dataOf, type Wallet, type WalletHealth } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { MINUTE_MS } from '../../../../src/core/books/durations.js';
import { serviceTime } from '../../shell/service.js';
import { Money } from '../../words/money.js';
import { utcTime } from '../../words/numbers.js';
import { countOf } from '../count-of.js';
import { at } from '../desk.js';

export const getHealth = ({ api }: BlackjackClient, id: string): Promise<WalletHealth> =>
  dataOf(api.GET('/v1/wallets/{id}/health', { params: at(id) }));

export function ageText(since: string): string {
  const minutes = Math.floor((serviceTime() - Date.parse(since)) / MINUTE_MS);
  if (minutes < 1) return 'under a minute';
  if (minutes < 120) return countOf(minutes, 'minute');
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? countOf(hours, 'hour') : countOf(Math.floor(hours / 24), 'day');
}

/** Nobody calls an idle wallet, so this says when it last answered and never that it is well. */
export function State({ wallet, health }: { wallet?: Wallet; health: WalletHealth }): JSX.Element {
  const { owed, lastConfirmedAt } = health;
  const failing = owed.reduce((sum, debts) => sum + debts.failing, 0);
  if (wallet?.disabledAt)
    return <span class="bad">Disabled since {utcTime(wallet.disabledAt)}, until its URL is set again</span>;
  if (failing > 0) return <span class="bad">Failing, with {countOf(failing, 'payment')} unconfirmed</span>;
  if (owed.length > 0) return <span>Waiting for its answer</span>;
  return (
    <span>
      {lastConfirmedAt ? `Last answered ${utcTime(lastConfirmedAt)}` : 'No payment confirmed lately'}
    </span>
  );
}

export function Owed({ health: { owed } }: { health: WalletHealth }): JSX.Element {
  if (owed.length === 0) return <span>Nothing</span>;
  return (
    <ul class="lines">
      {owed.map(({ currency, amount, transactions, since }) => (
        <li key={currency}>
          <strong>{new Money({ currency }).text(amount)}</strong>
          {!currency && ' chips'} in {countOf(transactions, 'payment')}, for {ageText(since)}
        </li>
      ))}
    </ul>
  );
}
