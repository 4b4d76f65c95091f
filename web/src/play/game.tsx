import type { Card, Session, Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Visitor } from '../account/visitor.js';
import { Felt } from '../felt/felt.js';
import { sceneAfter } from '../felt/scene.js';
import { ErrorNotice } from '../shell/notice.js';
import { goTo } from '../shell/route.js';
import { useTask } from '../shell/use-task.js';
import { narrate } from '../words/narration.js';
import { chips } from '../words/numbers.js';
import { ActionControls } from './action-controls.js';
import { BetControls } from './bet-controls.js';
import { Countdown } from './countdown.js';
import { placesAt } from './places.js';
import { promptFor } from './prompt.js';
import { TableNotes } from './table-notes.js';
import { ownSeats, useBetSlip } from './use-bet-slip.js';
import { type Dealing, useDealing } from './use-dealing.js';
import { useLiveSession } from './use-live-session.js';
import { useShortcuts } from './use-shortcuts.js';

/** The balance would give the result away before the dealer has drawn. */
function payoutsToCome({ round, shown }: Dealing, playerId: string | undefined): number {
  if (!round || shown.length === round.events.length) return 0;
  return round.seats.reduce(
    (total, seat) => total + (seat.playerId === playerId ? (seat.payout ?? 0) : 0),
    0,
  );
}

export function Game({
  visitor,
  table,
  first,
}: {
  visitor: Visitor;
  table: Table;
  first: Session;
}): JSX.Element {
  const { client, player } = visitor;
  const live = useLiveSession(client, first);
  const { session } = live;
  const dealing = useDealing(session);
  const { round, shown, caughtUp } = dealing;
  const slip = useBetSlip(session, table, player?.id);
  const task = useTask();
  const [shortcuts, setShortcuts] = useState(true);
  const [chosenCards, setChosenCards] = useState('');
  useShortcuts(shortcuts);

  const seats = ownSeats(session, player?.id);
  const playsHere = player !== null && session.status === 'open' && (!session.shared || seats.length > 0);
  const cardsAreStill = !round || round.phase === 'betting' || shown.length === round.events.length;
  const mayBet = slip.openSeats.length > 0 && cardsAreStill && (caughtUp || session.shared);

  // When the pressed button goes away, the next Tab should reach those that took its place.
  const controls = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (document.activeElement === document.body) controls.current?.focus({ preventScroll: true });
  });

  // On a phone, a full table is taller than the screen.
  const isOwnTurn = caughtUp && session.legalActions.length > 0;
  useEffect(() => {
    if (isOwnTurn) document.querySelector('.hand[aria-current="true"]')?.scrollIntoView({ block: 'nearest' });
  }, [isOwnTurn, shown.length]);

  const bet = (): void =>
    task.run(async () => {
      const stackedCards = chosenCards.match(/[^\s,]+/g) as Card[] | null;
      live.accept(await client.bet(session, slip.wagers, { stackedCards: stackedCards ?? undefined }));
      setChosenCards('');
    });
  const sit = (seat: number): void =>
    task.run(async () => {
      live.accept(await client.takeSeat(session.id, seat));
      slip.place(seat, 'main', 0);
    });
  const leave = (): void =>
    task.run(async () => {
      const staked = session.round?.phase !== 'settled' && session.round?.seats;
      if (staked && staked.some(({ playerId }) => playerId === player?.id))
        throw new Error('You have chips on the table. You can leave when this round is over.');
      if (!session.shared) await client.closeSession(session.id);
      for (const seat of seats) await client.leaveSeat(session.id, seat);
      goTo('#/');
    });

  return (
    <div class="game">
      <div class="row spread game-head">
        <h1>
          {table.name}{' '}
          <small>
            {chips(table.minBet)} to {chips(table.maxBet)}
          </small>
        </h1>
        <div class="row">
          {session.balance !== null && (
            <p class="balance">
              {session.sandbox ? 'Play chips' : 'Chips'}{' '}
              <strong>{chips(session.balance - payoutsToCome(dealing, player?.id))}</strong>
            </p>
          )}
          {playsHere && <button onClick={leave}>Leave</button>}
        </div>
      </div>
      <Felt
        rules={table.rules}
        scene={sceneAfter(shown)}
        turn={caughtUp ? round?.turn : null}
        phase={round?.phase}
        places={placesAt({ table, session, playerId: player?.id, slip: mayBet ? slip : null, onSit: sit })}
      />
      <div class="spoken" role="log" aria-label="The round so far">
        {shown.map((event) => (
          <p key={`${round?.id} ${event.sequence}`}>{narrate(event)}</p>
        ))}
      </div>
      <div class="controls" ref={controls} tabIndex={-1} role="group" aria-label="Your move">
        <ErrorNotice error={live.error ?? task.error} />
        {!live.connected && !live.error && (
          <p class="notice" role="alert">
            The connection is lost. Reconnecting…
          </p>
        )}
        <div class="prompt">
          <p role="status">
            {promptFor({ rules: table.rules, session, dealing, playerId: player?.id, mayBet })}
          </p>
          {session.shared && session.round?.deadline && (
            <Countdown
              deadline={session.round.deadline}
              seconds={session.round.phase === 'betting' ? table.betSeconds : table.turnSeconds}
              warn={mayBet || session.legalActions.length > 0}
            />
          )}
        </div>
        {mayBet && (
          <BetControls
            table={table}
            slip={slip}
            verb={session.shared ? 'Bet' : 'Deal'}
            busy={task.busy}
            onBet={bet}
          />
        )}
        {playsHere && !mayBet && (
          <ActionControls
            client={client}
            table={table}
            session={session}
            caughtUp={caughtUp}
            busy={task.busy}
            onAct={(action) => task.run(async () => live.accept(await client.act(session, action)))}
          />
        )}
      </div>
      <TableNotes
        client={client}
        table={table}
        session={session}
        shortcuts={shortcuts}
        onShortcuts={setShortcuts}
        chosenCards={playsHere && session.sandbox && !session.shared ? chosenCards : null}
        onChosenCards={setChosenCards}
      />
    </div>
  );
}
