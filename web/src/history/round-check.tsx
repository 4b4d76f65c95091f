import type { Round, Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { VerificationStatus } from '../../../src/core/audit/verify-round.js';
import type { Visitor } from '../account/visitor.js';
import { type Fact, Facts } from '../shell/facts.js';
import { ErrorNotice } from '../shell/notice.js';
import { useTask } from '../shell/use-task.js';
import type { Players } from './players.js';
import { type Check, type Findings, verifyHere } from './verify-here.js';

const VERDICTS: Record<VerificationStatus, string> = {
  verified: 'Verified: this browser got the same cards and payouts.',
  pending: 'Pending: the payouts hold, and the cards can be checked once the shoe is retired.',
  stacked: 'Practice cards: the payouts hold, but the player chose the cards.',
  failed: 'Failed: this round does not hold.',
};
const PARTLY_VERIFIED = 'Partly checked: this browser got the same cards and payouts.';

const MARKS = {
  true: { sign: '✓', tone: 'good', label: 'Holds' },
  false: { sign: '✗', tone: 'bad', label: 'Fails' },
  null: { sign: '?', tone: 'unsure', label: 'Not checked' },
};

function CheckLine({ name, ok, detail }: Check): JSX.Element {
  const { sign, tone, label } = MARKS[`${ok}`];
  return (
    <li>
      <span class={tone} role="img" aria-label={label}>
        {sign}
      </span>
      <span>
        <strong>{name}</strong> {ok === null && 'Not checked. '}
        {detail}
      </span>
    </li>
  );
}

function Verdict({ status, clientSeeded, checks }: Findings): JSX.Element {
  const leftOut = checks.filter(({ ok }) => ok === null).map(({ name }) => name);
  const isPartial = status !== 'failed' && leftOut.length > 0;
  return (
    <>
      <p class={`verdict ${MARKS[isPartial ? 'null' : (`${status !== 'failed'}` as const)].tone}`}>
        {isPartial && status === 'verified' ? PARTLY_VERIFIED : VERDICTS[status]}
        {isPartial && ` Not checked: ${leftOut.join(', ')}.`}
      </p>
      <ul class="checks">
        {checks.map((check) => (
          <CheckLine key={check.name} {...check} />
        ))}
      </ul>
      {!clientSeeded && <p>No player sent a seed, so the house could have picked this shoe.</p>}
    </>
  );
}

export interface RoundProps {
  visitor: Visitor;
  round: Round;
  /** Null if the round names one that does not exist. */
  table: Table | null;
  players: Players;
}

export function RoundCheck({ visitor, round, table, players }: RoundProps): JSX.Element {
  const task = useTask();
  const [findings, setFindings] = useState<Findings>();
  const verify = (): void =>
    task.run(async () => {
      setFindings(undefined);
      setFindings(await verifyHere(visitor, round, table));
    });
  const { shoe } = round;
  return (
    <section class="panel" aria-labelledby="round-check">
      <div class="row spread">
        <h2 id="round-check">Proof</h2>
        {round.settledAt || round.damaged ? (
          <button class="primary" aria-disabled={task.busy} onClick={verify}>
            Verify
          </button>
        ) : (
          <a href={`#/play/${round.sessionId}`}>Still under way: go to the table</a>
        )}
      </div>
      <ErrorNotice error={task.error} />
      <div class="outcome" role="status">
        {findings && <Verdict {...findings} />}
      </div>
      <Facts
        facts={[
          ['Round id', <code>{round.id}</code>],
          ['Seal of the shoe', <code>{shoe.serverSeedHash}</code>],
          [
            'Server seed',
            shoe.serverSeed ? (
              <code>{shoe.serverSeed}</code>
            ) : round.damaged ? (
              'Unknown'
            ) : (
              'Secret until the shoe is retired'
            ),
          ],
          ['Client seed', shoe.clientSeed ? <code>{shoe.clientSeed}</code> : 'None'],
          ['Receipt', round.hash ? <code>{round.hash}</code> : round.damaged ? 'Unknown' : 'None yet'],
          ...round.seats.map(({ seat, playerId }): Fact => [
            `Player at seat ${seat}`,
            <>
              {playerId === visitor.player?.id ? 'You' : players.get(playerId)?.externalId}{' '}
              <code>{playerId}</code>
            </>,
          ]),
        ]}
      />
    </section>
  );
}
