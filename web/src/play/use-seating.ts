import type { BlackjackClient } from 'blackjack-service/client';
import { useEffect, useRef, useState } from 'preact/hooks';
import { ownSeats } from './seats.js';
import type { BetSlip } from './use-bet-slip.js';
import type { LiveSession } from './use-live-session.js';
import type { Moves } from './use-moves.js';
import { useSeen } from './use-seen.js';

export interface Seating {
  take: (seat: number) => void;
  giveUp: (seat: number) => void;
  /** Its circle has only just replaced the button to sit, so a press is the second half of a double tap. */
  justTaken: number | null;
  /** Taken from the player: until it next sits down, or until the round after if it has another. */
  lost: number[];
}

export function useSeating(
  client: BlackjackClient,
  { session, accept }: LiveSession,
  playerId: string | undefined,
  slip: BetSlip,
  moves: Moves,
): Seating {
  const [taken, setTaken] = useState<number | null>(null);
  const isSeen = useSeen(taken === null ? null : `${taken}`);

  const seats = ownSeats(session, playerId);
  const roundNumber = session.round?.number ?? 0;
  const held = useRef(seats);
  const leaving = useRef<number | null>(null);
  const [loss, setLoss] = useState({ lost: [] as number[], roundNumber });
  useEffect(() => {
    const lost = held.current.filter((seat) => !seats.includes(seat) && seat !== leaving.current);
    setLoss({ lost, roundNumber });
    held.current = seats;
    leaving.current = null;
  }, [seats.join()]);

  return {
    take: (seat) =>
      moves.run(async () => {
        setTaken(null);
        accept(await client.takeSeat(session.id, seat));
        slip.start(seat);
        setTaken(seat);
      }),
    giveUp: (seat) =>
      moves.run(async () => {
        leaving.current = seat;
        accept(await client.leaveSeat(session.id, seat));
      }),
    justTaken: isSeen ? null : taken,
    lost: seats.length === 0 || roundNumber <= loss.roundNumber + 1 ? loss.lost : [],
  };
}
