import { isProblem, type Session, type Table } from 'blackjack-service/client';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Balance } from '../account/balance.js';
import type { Visitor } from '../account/visitor.js';
import { Felt } from '../felt/felt.js';
import { sceneAfter } from '../felt/scene.js';
import { PassingNotice } from '../shell/notice.js';
import { useTask } from '../shell/use-task.js';
import { RankLink } from '../tournaments/rank-link.js';
import { useMoney } from '../words/money-context.js';
import { narrate } from '../words/narration.js';
import { chips, counted } from '../words/numbers.js';
import { ActionControls } from './action-controls.js';
import { BetControls } from './bet-controls.js';
import { Coach, givesAdvice } from './coach.js';
import { Countdown } from './countdown.js';
import { failureText, FairPlayBadge } from './fair-play.js';
import { leaveTable } from './leave.js';
import { OutOfChips, shortageText } from './out-of-chips.js';
import { placesAt } from './places.js';
import { parsePracticeCards } from './practice-cards.js';
import { promptFor } from './prompt.js';
import { RealityCheck } from './reality-check.js';
import { SessionTally } from './session-tally.js';
import { TableNews } from './table-news.js';
import { TableNotes } from './table-notes.js';
import { ownSeats, useBetSlip } from './use-bet-slip.js';
import { type Dealing, useDealing } from './use-dealing.js';
import { useFairPlay } from './use-fair-play.js';
import { useLiveSession } from './use-live-session.js';
import { useSeen } from './use-seen.js';
import { useSetting } from './use-setting.js';
import { useShortcuts } from './use-shortcuts.js';
import { useWalletBalance } from './use-wallet-balance.js';

/** The balance would give the result away before the dealer has drawn. */
function payoutsToCome({ round, shown }: Dealing, playerId: string | undefined): number {
  if (!round || shown.length === round.events.length) return 0;
  return round.seats.reduce(
    (total, seat) => total + (seat.playerId === playerId ? (seat.payout ?? 0) : 0),
    0,
  );
}

/** What a page that is built on the game shows between rounds. A `hindrance` holds the next bet back. */
export interface Interlude {
  content: ComponentChildren;
  hindrance?: string;
}

interface GameProps {
  visitor: Visitor;
  table: Table;
  first: Session;
  interlude?: (session: Session) => Interlude;
  /** Goes between the game and its notes. */
  children?: ComponentChildren;
}

export function Game({ visitor, table, first, interlude, children }: GameProps): JSX.Element {
  const { client, player } = visitor;
  const live = useLiveSession(client, first);
  const { session } = live;
  const { tournamentId, roundsLeft = 0 } = session;
  const dealing = useDealing(session);
  const { round, shown, caughtUp } = dealing;
  const scene = sceneAfter(shown);
  const money = useMoney();
  const slip = useBetSlip(session, table, player?.id);
  const task = useTask();
  const moveError = useWalletBalance(visitor, live, task.error);
  const fairPlay = useFairPlay(client, table, session, !task.busy);
  const { findings } = fairPlay;
  const [chosenCards, setChosenCards] = useState('');
  const coaching = useSetting('coach');
  const shortcuts = useSetting('shortcuts');
  useShortcuts(shortcuts.on);

  const isOpen = session.status === 'open';
  const playsHere = player !== null && isOpen && (!session.shared || ownSeats(session, player.id).length > 0);
  const allShown = !round || shown.length === round.events.length;
  const isPaid = allShown && round?.phase === 'settled';
  const isInRound = round?.seats.some(({ playerId }) => playerId === player?.id) ?? false;
  const ownResult = isPaid && isInRound ? round : null;
  const isBetting =
    slip.openSeats.length > 0 && (allShown || round.phase === 'betting') && (caughtUp || session.shared);
  // A wallet's balance is only its latest word, so the wallet alone says what is too little.
  const shortage =
    !player?.walletId && isBetting && (isPaid || !isInRound) ? shortageText(session, table) : null;
  const realityCheck = isProblem(task.error, 'reality-check-due') ? task.error.problem : null;
  const between = isBetting ? interlude?.(session) : undefined;
  const mayBet = isBetting && !shortage && !realityCheck && !between?.hindrance;
  const hindrance = realityCheck ? 'Time for a reality check.' : (between?.hindrance ?? shortage);
  const isOwnTurn = caughtUp && session.legalActions.length > 0;
  const isSeen = useSeen(mayBet ? 'bet' : isOwnTurn ? `${round?.id} ${shown.length}` : null);
  const busy = task.busy || !isSeen;

  // When the pressed button goes away, the next Tab should reach those that took its place.
  const controls = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (document.activeElement === document.body) controls.current?.focus({ preventScroll: true });
  });

  // On a phone, a full table's hands scroll between the dealer and the controls.
  useEffect(() => {
    const own = session.shared ? '.mine .seat-hands' : '.seat-hands';
    if (isOwnTurn || ownResult)
      document
        .querySelector(isOwnTurn ? '.hand[aria-current="true"]' : own)
        ?.scrollIntoView({ block: 'nearest' });
  }, [isOwnTurn, ownResult?.id, shown.length]);

  const bet = (): void =>
    task.run(async () => {
      // Before the request, since the stream may bring the cards ahead of its reply.
      scrollTo(0, 0);
      const stackedCards = parsePracticeCards(chosenCards, table.rules);
      live.accept(await fairPlay.bet(session, slip.wagers, { stackedCards }));
      setChosenCards('');
    });
  const sit = (seat: number): void =>
    task.run(async () => {
      live.accept(await client.takeSeat(session.id, seat));
      slip.place(seat, 'main', 0);
    });

  return (
    <>
      <div class="game">
        <div class="row spread game-head">
          <h1>
            {table.name}{' '}
            <small>
              {tournamentId && <RankLink visitor={visitor} tournamentId={tournamentId} frozen={!caughtUp} />}
              {tournamentId && ' · '}
              {chips(table.minBet)} to {chips(table.maxBet)}
            </small>
          </h1>
          <div class="row">
            {(isOpen || session.closedBecause === 'played-out') && session.balance !== null && (
              <Balance
                sandbox={session.sandbox}
                tournamentId={tournamentId}
                // A slow wallet's balance does not have the payouts yet.
                amount={Math.max(0, session.balance - payoutsToCome(dealing, player?.id))}
              />
            )}
            {playsHere && !tournamentId && (
              <button onClick={() => task.run(() => leaveTable(client, session, player.id, fairPlay))}>
                Leave
              </button>
            )}
          </div>
        </div>
        <Felt
          rules={table.rules}
          scene={scene}
          turn={caughtUp ? round?.turn : null}
          phase={round?.phase}
          places={placesAt({ table, session, playerId: player?.id, slip: mayBet ? slip : null, onSit: sit })}
        >
          {tournamentId && isOpen && <p class="felt-note tally">{counted(roundsLeft, 'round')} left</p>}
          {player && !tournamentId && (
            <SessionTally
              client={client}
              playerId={player.id}
              session={session}
              round={round}
              paid={isPaid}
            />
          )}
          <FairPlayBadge findings={findings} round={ownResult} />
        </Felt>
        <div class="spoken" role="log" aria-label="The round so far">
          {shown.map((event) => (
            <p key={`${round?.id} ${event.sequence}`}>{narrate(event, money, scene)}</p>
          ))}
        </div>
        <div class="controls" ref={controls} tabIndex={-1} role="group" aria-label="Your move">
          {findings.firstFailure && (
            <p class="notice" role="alert">
              {failureText(findings.firstFailure)}
            </p>
          )}
          <PassingNotice error={live.error ?? (realityCheck ? null : moveError)} />
          {!live.connected && !live.error && (
            <p class="notice" role="alert">
              The connection is lost. Reconnecting…
            </p>
          )}
          <TableNews session={session} dealing={dealing} playerId={player?.id} busy={task.busy} />
          <div class="prompt">
            <p role="status">
              {promptFor({ rules: table.rules, session, dealing, playerId: player?.id, mayBet, hindrance })}
            </p>
            {session.shared && session.round?.deadline && (
              <Countdown
                deadline={session.round.deadline}
                seconds={session.round.phase === 'betting' ? table.betSeconds : table.turnSeconds}
                warn={mayBet || session.legalActions.length > 0}
              />
            )}
          </div>
          {player &&
            ownResult &&
            coaching.on &&
            !tournamentId &&
            (givesAdvice(table, session) || ownResult.shoe.serverSeed) && (
              <Coach client={client} round={ownResult} playerId={player.id} />
            )}
          {realityCheck && (
            <RealityCheck
              due={realityCheck}
              onPlayOn={() => task.run(() => client.acknowledgeRealityCheck())}
            />
          )}
          {between?.content}
          {shortage && <OutOfChips client={client} session={session} />}
          {mayBet && (
            <BetControls
              table={table}
              slip={slip}
              verb={session.shared ? 'Bet' : 'Deal'}
              busy={busy}
              onBet={bet}
            />
          )}
          {playsHere && !isBetting && (
            <ActionControls
              client={client}
              table={table}
              session={session}
              caughtUp={caughtUp}
              busy={busy}
              onAct={(action) => task.run(async () => live.accept(await client.act(session, action)))}
            />
          )}
          {!isOpen && <a href="#/">Choose a table</a>}
        </div>
      </div>
      {children}
      <TableNotes
        client={client}
        table={table}
        session={session}
        findings={player && findings}
        shortcuts={shortcuts}
        coaching={coaching}
        chosenCards={
          playsHere && session.sandbox && !session.shared && !tournamentId && !interlude ? chosenCards : null
        }
        onChosenCards={setChosenCards}
      />
    </>
  );
}
