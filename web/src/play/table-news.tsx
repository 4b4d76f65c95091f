import type { Session } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { actionName, causeName } from '../words/names.js';
import { ownSeats } from './use-bet-slip.js';
import type { Dealing } from './use-dealing.js';

/** The last decision that was made for somebody in the round on the felt, the player's own before others'. */
function timerText({ round, shown }: Dealing, session: Session, playerId: string | undefined): string | null {
  const timed = shown.flatMap((event) => (event.type === 'action' && event.automatic ? event : []));
  const own = timed.findLast(
    ({ seat }) => round?.seats.find((bet) => bet.seat === seat)?.playerId === playerId,
  );
  const event = own ?? timed.at(-1);
  if (!event) return null;
  const who = own
    ? 'you'
    : (session.seats?.find(({ seat }) => seat === event.seat)?.name ?? `seat ${event.seat}`);
  const choice = `table chose “${actionName(event.action)}” for ${who}.`;
  // A round of an older format does not say why.
  return event.automaticBecause ? `${causeName(event.automaticBecause)}, so the ${choice}` : `The ${choice}`;
}

/** The seats that were the player's and are not, until it next sits down. */
function useLostSeats(seats: number[]): number[] {
  const held = useRef(seats);
  const [lost, setLost] = useState<number[]>([]);
  useEffect(() => {
    setLost(held.current.filter((seat) => !seats.includes(seat)));
    held.current = seats;
  }, [seats.join()]);
  return lost;
}

interface TableNewsProps {
  session: Session;
  dealing: Dealing;
  playerId: string | undefined;
  /** True while a request is under way, which may be the player's own to leave. */
  busy: boolean;
}

/** What has happened to the player without its asking. */
export function TableNews({ session, dealing, playerId, busy }: TableNewsProps): JSX.Element {
  const lost = useLostSeats(ownSeats(session, playerId));
  return (
    <p class="hint news" aria-live="polite">
      {timerText(dealing, session, playerId)}
      {lost.length > 0 &&
        !busy &&
        ` You lost seat ${lost.join(' and ')}. A seat is freed when it sits out three rounds or stays idle, or by staff.`}
    </p>
  );
}
