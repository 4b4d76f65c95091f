import { isProblem } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { isFramed, tellHost } from '../shell/host.js';
import { ErrorNotice } from '../shell/notice.js';
import { t } from '../words/language.js';
import { useMoney } from '../words/money-context.js';
import { ActionControls } from './action-controls.js';
import { BetControls } from './bet-controls.js';
import { Coach, givesAdvice } from './coach.js';
import { Countdown } from './countdown.js';
import { failureText } from './fair-play.js';
import { OutOfChips } from './out-of-chips.js';
import { promptFor } from './prompt.js';
import { RealityCheck } from './reality-check.js';
import { TableNews } from './table-news.js';
import type { Play } from './use-play.js';
import { useSeen } from './use-seen.js';

function Notices({ play: { findings, live, moves, restriction } }: { play: Play }): JSX.Element {
  const isSaidElsewhere =
    isProblem(moves.error, 'reality-check-due') ||
    (restriction && isProblem(moves.error, 'player-restricted'));
  return (
    <>
      {findings.firstFailure && (
        <p class="notice" role="alert">
          {failureText(findings.firstFailure)}
        </p>
      )}
      <ErrorNotice error={live.error ?? (isSaidElsewhere ? null : moves.error)} />
      {!live.connected && !live.error && (
        <p class="notice" role="alert">
          {t('table.reconnecting')}
        </p>
      )}
    </>
  );
}

/** What the table has to say to the viewer, and the buttons to answer with. */
export function Controls({ play, coaching }: { play: Play; coaching: boolean }): JSX.Element {
  const { client, table, session, playerId, dealing, ownResult, mayBet, isOwnTurn, realityCheck } = play;
  const money = useMoney();
  const isSeen = useSeen(mayBet ? 'bet' : isOwnTurn ? `${dealing.round?.id} ${dealing.shown.length}` : null);
  const busy = play.moves.busy || !isSeen;

  // When the pressed button goes away, the next Tab should reach those that took its place.
  const controls = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // A frame that took the focus unasked would take it from the casino's own page.
    if (document.activeElement === document.body && document.hasFocus())
      controls.current?.focus({ preventScroll: true });
  });

  return (
    <div class="controls" ref={controls} tabIndex={-1} role="group" aria-label={t('table.yourMove')}>
      <Notices play={play} />
      <TableNews play={play} />
      <div class="prompt">
        <p role="status">{promptFor(play, money)}</p>
        {session.shared && session.round?.deadline && (
          <Countdown
            deadline={session.round.deadline}
            seconds={session.round.phase === 'betting' ? table.betSeconds : table.turnSeconds}
            warn={mayBet || session.legalActions.length > 0}
          />
        )}
      </div>
      {playerId &&
        ownResult &&
        coaching &&
        !session.tournamentId &&
        (givesAdvice(table, session) || ownResult.shoe.serverSeed) && (
          <Coach client={client} round={ownResult} playerId={playerId} />
        )}
      {realityCheck && <RealityCheck due={realityCheck} onPlayOn={play.playOn} />}
      {play.interlude?.content}
      {isFramed && play.needsMoney ? (
        <button class="primary" onClick={() => tellHost({ type: 'cashier' })}>
          {t('table.deposit')}
        </button>
      ) : (
        play.isShort && <OutOfChips client={client} session={session} />
      )}
      {mayBet && (
        <BetControls table={table} slip={play.slip} shared={session.shared} busy={busy} onBet={play.bet} />
      )}
      {play.playsHere && !play.isBetting && (
        <ActionControls
          client={client}
          table={table}
          session={session}
          caughtUp={dealing.caughtUp}
          busy={busy}
          onAct={play.act}
        />
      )}
      {session.status === 'closed' && <a href="#/">{t('table.chooseTable')}</a>}
    </div>
  );
}
