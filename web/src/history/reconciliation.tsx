import { type BlackjackClient, dataOf, type Reconciliation as Books } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { type Fact, Facts } from '../shell/facts.js';
import { WhenLoaded } from '../shell/notice.js';
import { useLoaded } from '../shell/use-loaded.js';
import { Money } from '../words/money.js';
import { numberText } from '../words/numbers.js';
import { chipsName, type Filter } from './filter.js';

const FAULTS_SHOWN = 20;

function Verdict({ ok, balanced, faultCount, entries }: Books): JSX.Element {
  if (ok && entries === 0) return <p class="verdict">Nothing to reconcile: no chips moved in this period.</p>;
  const faults =
    faultCount === 0 ? 'no fault' : `${numberText(faultCount)} ${faultCount === 1 ? 'fault' : 'faults'}`;
  return (
    <p class={ok ? 'verdict good' : 'verdict bad'}>
      The books {balanced ? 'balance' : 'do not balance'}, with {faults}.
    </p>
  );
}

/** Nothing for books that no wallet is part of. */
function walletFacts(
  { walletDebits, walletCredits, owedToWallets }: Books,
  money: Money,
): [flows: Fact[], owed: Fact[]] {
  if (walletDebits === 0 && walletCredits === 0 && owedToWallets === 0) return [[], []];
  return [
    [
      ['+ From wallets', money.text(walletDebits)],
      ['− To wallets', money.text(walletCredits)],
    ],
    [['Owed to wallets at the end', money.text(owedToWallets)]],
  ];
}

function tournamentFacts({ entryFees, prizes, refunds }: Books, money: Money): Fact[] {
  if (entryFees === 0 && prizes === 0 && refunds === 0) return [];
  return [
    ['− Entry fees', money.text(entryFees)],
    ['+ Prizes', money.text(prizes)],
    ['+ Refunds', money.text(refunds)],
  ];
}

function Report({ books, to }: { books: Books; to?: string }): JSX.Element {
  const money = new Money(books);
  const [walletFlows, owed] = walletFacts(books, money);
  return (
    <>
      <Verdict {...books} />
      {to && to > books.to && <p>The period is not over, so these figures can still change.</p>}
      <Facts
        facts={[
          ['Opening balances', money.text(books.openingBalances)],
          ['+ Grants', money.text(books.grants)],
          ['+ Deposits', money.text(books.deposits)],
          ['− Withdrawals', money.text(books.withdrawals)],
          ['+ Adjustments', money.text(books.adjustments)],
          ...walletFlows,
          ['− Stakes', money.text(books.stakes)],
          ['+ Payouts', money.text(books.payouts)],
          ...tournamentFacts(books, money),
          ['Closing balances', <strong>{money.text(books.closingBalances)}</strong>],
          [
            'Open stakes, start and end',
            `${money.text(books.openStakesAtStart)} and ${money.text(books.openStakesAtEnd)}`,
          ],
          ...owed,
          ['From (UTC)', books.from ? <code>{books.from}</code> : 'The beginning'],
          ['Until (UTC)', <code>{books.to}</code>],
          ['Digest', <code>{books.digest}</code>],
        ]}
      />
      {books.faults.length > 0 && (
        <ul class="findings">
          {books.faults.slice(0, FAULTS_SHOWN).map(({ playerId, roundId, detail }) => (
            <li>
              {roundId ? (
                <a href={`#/history/${roundId}`}>Round {roundId}</a>
              ) : (
                playerId && `Player ${playerId}`
              )}
              {(roundId ?? playerId) && ': '}
              {detail}
            </li>
          ))}
          {books.faultCount > FAULTS_SHOWN && (
            <li>And {numberText(books.faultCount - FAULTS_SHOWN)} more.</li>
          )}
        </ul>
      )}
    </>
  );
}

export function Reconciliation({ client, filter }: { client: BlackjackClient; filter: Filter }): JSX.Element {
  const query = { from: filter.from, to: filter.to, sandbox: filter.sandbox, currency: filter.currency };
  const books = useLoaded(JSON.stringify(query), (signal) =>
    dataOf(client.api.GET('/v1/reports/reconciliation', { params: { query }, signal })),
  );
  return (
    <section class="panel" aria-labelledby="reconciliation">
      <h2 id="reconciliation">Reconciliation of {chipsName(filter)}</h2>
      <p class="quiet">It covers every player and table in the period.</p>
      <WhenLoaded loaded={books}>{(value) => <Report books={value} to={filter.to} />}</WhenLoaded>
    </section>
  );
}
