import { type BlackjackClient, dataOf, type Round, type Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type ExportedRound, formatOf } from '../../../src/audit/receipt.js';
import { type Verification, type VerificationStatus, verifyRound } from '../../../src/audit/verify-round.js';
import { Facts } from '../shell/facts.js';
import { ErrorNotice } from '../shell/notice.js';
import { useTask } from '../shell/use-task.js';

const VERDICTS: Record<VerificationStatus, string> = {
  verified: 'Verified: this browser got the same cards and payouts.',
  pending: 'Pending: the payouts hold, and the cards can be checked once the shoe is retired.',
  stacked: 'Practice cards: the payouts hold, but the player chose the cards.',
  failed: 'Failed: this round does not hold.',
};

/** Enough to get past any rounds that were settled in the millisecond in which this one began. */
const NEIGHBOURS = 5;

async function roundBefore({ api }: BlackjackClient, round: Round): Promise<Round | undefined> {
  if (round.number === 1) return undefined;
  const to = new Date(Date.parse(round.startedAt) + 1).toISOString();
  const query = { sessionId: round.sessionId, to, limit: NEIGHBOURS };
  const { data } = await dataOf(api.GET('/v1/rounds', { params: { query } }));
  return data.find(({ number }) => number === round.number - 1);
}

/** The service supplies the records and nothing else: the verdict is worked out here. */
async function verifyHere(client: BlackjackClient, round: Round, table: Table): Promise<Verification> {
  const withTable = (record: Round): ExportedRound => ({ ...record, table, formatVersion: formatOf(table) });
  const previous = await roundBefore(client, round);
  return verifyRound(withTable(round), { previous: previous ? withTable(previous) : null });
}

function Verdict({
  verification: { status, clientSeeded, checks },
}: {
  verification: Verification;
}): JSX.Element {
  return (
    <>
      <p class={status === 'failed' ? 'verdict bad' : 'verdict good'}>{VERDICTS[status]}</p>
      <ul class="checks">
        {checks.map(({ name, ok, detail }) => (
          <li key={name}>
            <span class={ok ? 'good' : 'bad'} role="img" aria-label={ok ? 'Holds' : 'Fails'}>
              {ok ? '✓' : '✗'}
            </span>{' '}
            <strong>{name}</strong> {detail}
          </li>
        ))}
      </ul>
      {!clientSeeded && <p>No player sent a seed, so the house could have picked this shoe.</p>}
    </>
  );
}

export interface RoundProps {
  client: BlackjackClient;
  round: Round;
  table: Table;
}

export function RoundCheck({ client, round, table }: RoundProps): JSX.Element {
  const task = useTask();
  const [verification, setVerification] = useState<Verification>();
  const verify = (): void => task.run(async () => setVerification(await verifyHere(client, round, table)));
  const { shoe } = round;
  return (
    <section class="panel" aria-labelledby="round-check">
      <div class="row spread">
        <h2 id="round-check">Proof</h2>
        {round.settledAt ? (
          <button class="primary" onClick={verify}>
            Verify
          </button>
        ) : (
          <a href={`#/play/${round.sessionId}`}>Still under way: go to the table</a>
        )}
      </div>
      <ErrorNotice error={task.error} />
      <div class="outcome" role="status">
        {verification && <Verdict verification={verification} />}
      </div>
      <Facts
        facts={[
          ['Seal of the shoe', <code>{shoe.serverSeedHash}</code>],
          [
            'Server seed',
            shoe.serverSeed ? <code>{shoe.serverSeed}</code> : 'Secret until the shoe is retired',
          ],
          ['Client seed', shoe.clientSeed ? <code>{shoe.clientSeed}</code> : 'None'],
          ['Receipt', round.hash ? <code>{round.hash}</code> : 'None yet'],
          ...round.seats.map(({ seat, playerId }): [string, JSX.Element] => [
            `Player at seat ${seat}`,
            <code>{playerId}</code>,
          ]),
        ]}
      />
    </section>
  );
}
