import './betting.css';
import type { Session, Table } from 'blackjack-service/client';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { Visitor } from '../account/visitor.js';
import { Felt } from '../felt/felt.js';
import { sceneAfter } from '../felt/scene.js';
import { t } from '../words/language.js';
import { Money } from '../words/money.js';
import { MoneyContext, useMoney } from '../words/money-context.js';
import { narrate } from '../words/narration.js';
import { Controls } from './controls.js';
import { FairPlayBadge } from './fair-play.js';
import { GameHead } from './game-head.js';
import { placesAt } from './places.js';
import { SessionTally } from './session-tally.js';
import { TableNotes } from './table-notes.js';
import { useHostNews } from './use-host-news.js';
import { type Interlude, usePlay } from './use-play.js';
import { useSetting } from './use-setting.js';
import { useShortcuts } from './use-shortcuts.js';

interface GameProps {
  visitor: Visitor;
  table: Table;
  first: Session;
  interlude?: (session: Session) => Interlude;
  /** Goes between the game and its notes. */
  children?: ComponentChildren;
}

function GameInPlay({ visitor, table, first, interlude, children }: GameProps): JSX.Element {
  const money = useMoney();
  const play = usePlay(visitor, table, first, interlude);
  const { client, session, playerId, events, findings, isOwnTurn, ownResult } = play;
  const { tournamentId, roundsLeft = 0 } = session;
  const { round, shown, caughtUp } = play.dealing;
  const coaching = useSetting('coach');
  const shortcuts = useSetting('shortcuts');
  useShortcuts(shortcuts.on);
  useHostNews(play, money);

  // On a phone, a full table's hands scroll between the dealer and the controls.
  useEffect(() => {
    const own = session.shared ? '.mine .seat-hands' : '.seat-hands';
    if (isOwnTurn || ownResult)
      document
        .querySelector(isOwnTurn ? '.hand[aria-current="true"]' : own)
        ?.scrollIntoView({ block: 'nearest' });
  }, [isOwnTurn, ownResult?.id, shown.length]);

  const scene = sceneAfter(events);
  const mayPractise = play.playsHere && session.sandbox && !session.shared && !tournamentId && !interlude;
  return (
    <>
      <div class="game">
        <GameHead visitor={visitor} play={play} />
        <Felt
          rules={table.rules}
          scene={scene}
          turn={caughtUp ? round?.turn : null}
          phase={round?.phase}
          places={placesAt(play)}
        >
          {tournamentId && session.status === 'open' && (
            <p class="felt-note tally">{t('table.roundsLeft', { count: roundsLeft })}</p>
          )}
          {playerId && !tournamentId && (
            <SessionTally
              client={client}
              playerId={playerId}
              session={session}
              round={round}
              paid={play.isPaid}
            />
          )}
          <FairPlayBadge findings={findings} round={ownResult} />
        </Felt>
        <div class="spoken" role="log" aria-label={t('table.log')}>
          {events.map((event) => (
            <p key={`${round?.id} ${event.sequence}`}>{narrate(event, money, scene)}</p>
          ))}
        </div>
        <Controls play={play} coaching={coaching.on} />
      </div>
      {children}
      <TableNotes
        client={client}
        table={table}
        session={session}
        findings={playerId ? findings : null}
        shortcuts={shortcuts}
        coaching={coaching}
        chosenCards={mayPractise ? play.practiceCards : null}
        onChosenCards={play.setPracticeCards}
      />
    </>
  );
}

export function Game(props: GameProps): JSX.Element {
  const money = useMemo(() => new Money(props.first), [props.first.id]);
  return (
    <MoneyContext value={money}>
      <GameInPlay {...props} />
    </MoneyContext>
  );
}
