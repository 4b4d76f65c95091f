import { dataOf, type LedgerEntry, type Outcome, type Player } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { isBalanceKnown } from '../../account/balance.js';
import type { Visitor } from '../../account/visitor.js';
import { listRounds, RoundList } from '../../history/round-list.js';
import { type Fact, Facts } from '../../shell/facts.js';
import { WhenLoaded } from '../../shell/notice.js';
import { listTables } from '../../shell/service.js';
import { Money } from '../../words/money.js';
import { outcomeName } from '../../words/names.js';
import { numberText, utcTime } from '../../words/numbers.js';
import { at, useDesk, useFresh } from '../desk.js';
import { officeLink } from '../links.js';
import { Listing, Panel } from '../listing.js';
import { LogListing } from '../log/log.js';
import { AccountJobs } from './account-jobs.js';
import { OpenGames, StaffOnGames } from './games.js';
import { getPlayer, nameOf } from './players.js';
import { Limits, Restrictions } from './protection.js';
import { TransferJobs } from './transfers.js';

function Account({ player }: { player: Player }): JSX.Element {
  const { id, externalId, balance, openStakes, sandbox, walletId, currency, brand, createdAt, erasedAt } =
    player;
  const money = new Money(player);
  const labels: Fact[] = [
    ['Wallet', walletId && <a href={officeLink('wallet', { id: walletId })}>{walletId}</a>],
    ['Currency', currency],
    ['Brand', brand],
  ];
  const facts: Fact[] = [
    ['Balance', <strong>{isBalanceKnown(player) ? money.text(balance) : 'Not available'}</strong>],
    ['Open stakes', money.text(openStakes)],
    ['Chips', sandbox ? 'Play chips' : 'Live'],
    ...labels.filter(([, value]) => value),
    ['External id', externalId ?? 'None'],
    ['Id', <code>{id}</code>],
    ['Created', utcTime(createdAt)],
  ];
  return (
    <Panel title="Account">
      <Facts facts={erasedAt ? [...facts, ['Erased', utcTime(erasedAt)]] : facts} />
      {walletId && (
        <p class="quiet">
          The money is in the wallet, so deposits and withdrawals are made there. The balance is its latest
          word.
        </p>
      )}
      {!erasedAt && (
        <div class="row">
          {!walletId && <TransferJobs player={player} />}
          <AccountJobs player={player} />
        </div>
      )}
    </Panel>
  );
}

function Statistics({ player }: { player: Player }): JSX.Element {
  const { id } = player;
  const money = new Money(player);
  const { api } = useDesk().client;
  const statistics = useFresh(id, () => dataOf(api.GET('/v1/players/{id}/statistics', { params: at(id) })));
  return (
    <Panel title="Statistics">
      <WhenLoaded loaded={statistics}>
        {({ rounds, hands, wagered, paid, net, outcomes }) => (
          <>
            <Facts
              facts={[
                ['Rounds', numberText(rounds)],
                ['Hands', numberText(hands)],
                ['Wagered', money.text(wagered)],
                ['Paid', money.text(paid)],
                ['Net', money.signed(net)],
              ]}
            />
            <p class="quiet">
              {Object.entries(outcomes)
                .filter(([, count]) => count > 0)
                .map(([outcome, count]) => `${outcomeName(outcome as Outcome)} ${numberText(count)}`)
                .join(' · ')}
            </p>
          </>
        )}
      </WhenLoaded>
    </Panel>
  );
}

function Ledger({ player }: { player: Player }): JSX.Element {
  const { id } = player;
  const money = new Money(player);
  const { api } = useDesk().client;
  return (
    <Panel title="Ledger">
      <Listing<LedgerEntry>
        label="Ledger"
        ifEmpty="No chips have moved."
        limit={10}
        load={(query) => dataOf(api.GET('/v1/players/{id}/ledger', { params: { ...at(id), query } }))}
        columns={{
          Time: ({ createdAt }) => <time>{utcTime(createdAt)}</time>,
          Type: ({ type, roundId }) => {
            const text = type.replaceAll('-', ' ');
            return roundId ? <a href={`#/history/${roundId}`}>{text}</a> : text;
          },
          Amount: ({ amount }) => <span class={amount < 0 ? 'bad' : 'good'}>{money.signed(amount)}</span>,
          Balance: ({ balanceAfter }) => money.text(balanceAfter),
          Reference: ({ reference }) => {
            const id = /^tournament:([0-9a-f-]{36})$/.exec(reference ?? '')?.[1];
            return id ? (
              <a href={officeLink('tournament', { id })} title={reference!}>
                Tournament
              </a>
            ) : (
              reference
            );
          },
        }}
      />
    </Panel>
  );
}

function Rounds({ id, visitor }: { id: string; visitor: Visitor }): JSX.Element {
  const { client, revision } = useDesk();
  const filter = { playerId: id };
  const loaded = useFresh(id, async () => {
    const [page, tables] = await Promise.all([listRounds(visitor, filter), listTables(client)]);
    return { page, tables, loadedAt: revision };
  });
  return (
    <Panel title="Rounds">
      <WhenLoaded loaded={loaded}>
        {({ page, tables, loadedAt }) => (
          <RoundList key={loadedAt} visitor={visitor} filter={filter} tables={tables} first={page} />
        )}
      </WhenLoaded>
    </Panel>
  );
}

export function PlayerRecord({ query, visitor }: { query: URLSearchParams; visitor: Visitor }): JSX.Element {
  const loaded = useFresh('player', () => getPlayer(visitor.client, query.get('id') || 'none'));
  return (
    <WhenLoaded loaded={loaded}>
      {(player) => (
        <>
          <h1>{nameOf(player)}</h1>
          <div class="columns">
            <Account player={player} />
            <Limits player={player} />
            <div class="stack">
              <Restrictions player={player} />
              <Statistics player={player} />
            </div>
          </div>
          <OpenGames playerId={player.id} />
          <Ledger player={player} />
          <Rounds id={player.id} visitor={visitor} />
          <Panel title="What staff did">
            <LogListing filter={() => ({ subjectId: player.id })} limit={10} />
            <StaffOnGames playerId={player.id} />
          </Panel>
        </>
      )}
    </WhenLoaded>
  );
}
