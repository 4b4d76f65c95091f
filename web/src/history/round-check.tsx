import type { Round, Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Visitor } from '../account/visitor.js';
import { type Fact, Facts } from '../shell/facts.js';
import { ErrorNotice } from '../shell/notice.js';
import { useRefreshed } from '../shell/use-loaded.js';
import { useTask } from '../shell/use-task.js';
import { t, type TextKey } from '../words/language.js';
import { getRound, withLatestSeed } from './get-round.js';
import type { Players } from './players.js';
import { RoundVerdict } from './round-verdict.js';
import { type Findings, verifyHere } from './verify-here.js';

/** How often a pending verdict asks whether its shoe has been retired. */
const PENDING_POLL_MS = 5000;

export interface RoundProps {
  visitor: Visitor;
  round: Round;
  /** Null if the round names one that does not exist. */
  table: Table | null;
  players: Players;
  /** Takes the round with the seed that has come out since it was loaded. */
  onReveal: (round: Round) => void;
}

function factsOf({ visitor, round, players }: RoundProps): Fact[] {
  const { shoe, damaged } = round;
  const codeOr = (value: string | null, absent: TextKey): JSX.Element | string =>
    value ? <code>{value}</code> : t(absent);
  return [
    [t('verify.roundId'), <code>{round.id}</code>],
    [t('verify.seal'), <code>{shoe.serverSeedHash}</code>],
    [t('verify.serverSeed'), codeOr(shoe.serverSeed, damaged ? 'verify.unknown' : 'verify.secret')],
    [t('verify.clientSeed'), codeOr(shoe.clientSeed, 'verify.noSeed')],
    [t('verify.receipt'), codeOr(round.hash, damaged ? 'verify.unknown' : 'verify.noReceipt')],
    ...round.seats.map(({ seat, playerId }): Fact => [
      t('verify.playerAt', { seat }),
      <>
        {playerId === visitor.player?.id ? t('verify.you') : players.get(playerId)?.externalId}{' '}
        <code>{playerId}</code>
      </>,
    ]),
  ];
}

export function RoundCheck(props: RoundProps): JSX.Element {
  const { visitor, round, table, onReveal } = props;
  const task = useTask();
  const [findings, setFindings] = useState<Findings>();
  const verify = (): void =>
    task.run(async () => {
      setFindings(undefined);
      const latest = await withLatestSeed(visitor.client, round);
      if (latest !== round) onReveal(latest);
      setFindings(await verifyHere(visitor, latest, table));
    });

  const isPending = findings?.status === 'pending';
  const watched = useRefreshed(`${isPending}`, PENDING_POLL_MS, async () =>
    isPending ? getRound(visitor.client, round.id) : undefined,
  );
  const isRetired = Boolean(watched.value?.shoe.serverSeed);
  useEffect(() => {
    if (isRetired) verify();
  }, [isRetired]);

  // On a phone the verdict would come up behind the stepper.
  const panel = useRef<HTMLElement>(null);
  const verifyInView = (): void => {
    panel.current?.scrollIntoView({ block: 'nearest' });
    verify();
  };

  return (
    <section class="panel" ref={panel} aria-labelledby="round-check">
      <div class="row spread">
        <h2 id="round-check">{t('verify.proof')}</h2>
        {round.settledAt || round.damaged ? (
          <button class="primary" aria-disabled={task.busy} onClick={verifyInView}>
            {t('verify.verify')}
          </button>
        ) : (
          <a href={`#/play/${round.sessionId}`}>{t('verify.underWay')}</a>
        )}
      </div>
      <ErrorNotice error={task.error} />
      <div class="outcome" role="status">
        {findings && <RoundVerdict {...findings} />}
      </div>
      <Facts facts={factsOf(props)} />
    </section>
  );
}
