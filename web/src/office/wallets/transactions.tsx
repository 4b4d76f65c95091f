import { dataOf, type WalletTransaction } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { Money } from '../../words/money.js';
import { utcTime } from '../../words/numbers.js';
import { countOf } from '../count-of.js';
import { at, useDesk } from '../desk.js';
import type { Fields } from '../forms/fields.js';
import { CurrencyAndBrand, Days, FilterChoice, Filters } from '../forms/filters.js';
import { periodIn } from '../forms/period.js';
import { playerLink } from '../links.js';
import { Listing, type Page, type PageQuery, Panel } from '../listing.js';
import { lookUp } from '../log/subjects.js';
import { DebtJobs, isOwed, TYPE_NAMES } from './debt-jobs.js';
import { ageText } from './health.js';

type Row = WalletTransaction & { payee: string };

const SHOWN = { '': 'Debts', all: 'Everything' };
const STATES = { pending: 'Being asked for', done: 'Done', refused: 'Refused', 'rolled-back': 'Rolled back' };

function stateText(row: Row): string {
  if (isOwed(row)) return `Owed for ${ageText(row.createdAt)}, after ${countOf(row.attempts, 'attempt')}`;
  return row.settledByHand ? 'Settled by hand' : STATES[row.state];
}

function Particulars({ row: { type, id, round, debitId, externalId, brand } }: { row: Row }): JSX.Element {
  const lines = { Call: type, Id: id, Debit: debitId, Round: round, 'External id': externalId, Brand: brand };
  return (
    <details>
      <summary>{TYPE_NAMES[type]}</summary>
      {Object.entries(lines).map(
        ([name, value]) =>
          value && (
            <p key={name}>
              <span class="quiet">{name}:</span> <code>{value}</code>
            </p>
          ),
      )}
    </details>
  );
}

export function Transactions({ walletId, choices }: { walletId: string; choices: Fields }): JSX.Element {
  const { client, can } = useDesk();
  const { show, currency, brand } = choices;
  const title = show ? 'Transactions' : 'Debts';
  const load = async (paging: PageQuery): Promise<Page<Row>> => {
    const query = {
      ...paging,
      ...periodIn(choices),
      currency,
      brand,
      state: show ? undefined : ('pending' as const),
    };
    const call = client.api.GET('/v1/wallets/{id}/transactions', { params: { ...at(walletId), query } });
    const page = (await dataOf(call)) as Page<WalletTransaction>;
    const rows = page.data.filter((row) => show || isOwed(row));
    const players =
      can('read') &&
      (await lookUp(
        client,
        rows.map(({ playerId }) => playerId),
      ));
    const payeeOf = ({ playerId, externalId }: WalletTransaction): string =>
      players ? (players.nameOf(playerId) ?? 'Erased player') : (externalId ?? playerId);
    return { ...page, data: rows.map((row) => ({ ...row, payee: payeeOf(row) })) };
  };
  return (
    <Panel title={title}>
      <Filters page="wallet">
        <input type="hidden" name="id" value={walletId} />
        <FilterChoice label="Show" name="show" choices={choices} options={SHOWN} />
        <CurrencyAndBrand choices={choices} />
        <Days choices={choices} />
      </Filters>
      <Listing<Row>
        label={title}
        ifEmpty={show ? 'No transaction matches.' : 'No debt matches.'}
        load={load}
        columns={{
          Time: ({ createdAt }) => <time>{utcTime(createdAt)}</time>,
          Player: ({ playerId, payee }) => (can('read') ? <a href={playerLink(playerId)}>{payee}</a> : payee),
          What: (row) => <Particulars key={row.id} row={row} />,
          Amount: (row) => new Money(row).text(row.amount),
          State: stateText,
          'Last error': ({ state, settledByHand, lastError }) =>
            (state !== 'done' || settledByHand) && lastError,
          ...(can('wallets') && {
            Actions: (row) => isOwed(row) && <DebtJobs debt={row} payee={row.payee} />,
          }),
        }}
      />
    </Panel>
  );
}
