import type { Round, Session, Table } from 'blackjack-service/client';

export function seatNumbers({ seats }: Table): number[] {
  return Array.from({ length: seats }, (_, index) => index + 1);
}

export const middleSeat = ({ seats }: Table): number => Math.ceil(seats / 2);

export function ownSeats({ seats = [] }: Session, playerId: string | undefined): number[] {
  return seats.filter((seat) => seat.playerId === playerId).map(({ seat }) => seat);
}

export function ownStakes(round: Round | null, playerId: string | undefined): Round['seats'] {
  return (round?.seats ?? []).filter((seat) => seat.playerId === playerId);
}

export const isIn = (round: Round | null, playerId: string | undefined): boolean =>
  ownStakes(round, playerId).length > 0;

export const netOf = (round: Round, playerId: string | undefined): number =>
  ownStakes(round, playerId).reduce((total, { net }) => total + (net ?? 0), 0);

export const payoutOf = (round: Round | null, playerId: string | undefined): number =>
  ownStakes(round, playerId).reduce((total, { payout }) => total + (payout ?? 0), 0);

/** Who holds a seat of a shared table now. An erased player has no name. */
export const nameAt = ({ seats }: Session, seat: number): string | undefined =>
  seats?.find((taken) => taken.seat === seat)?.name || undefined;

/** Whether somebody else has sat down where this round was played. */
export function hasChangedHands({ seats }: Session, round: Round | null, seat: number): boolean {
  const [holder, staker] = [seats, round?.seats].map((list) => list?.find((each) => each.seat === seat));
  return holder !== undefined && staker !== undefined && holder.playerId !== staker.playerId;
}

/** The number of the round that a bet would go into. */
export const comingRound = ({ round }: Session): number =>
  (round?.number ?? 0) + (round?.phase === 'betting' ? 0 : 1);

export function seatsOpenToBets(session: Session, table: Table, playerId: string | undefined): number[] {
  const { status, shared, round } = session;
  if (!playerId || status === 'closed') return [];
  // An entrant bets on one seat a round, so it is offered only the one where it last did.
  const privateSeats = session.tournamentId
    ? [round?.seats[0].seat ?? middleSeat(table)]
    : seatNumbers(table);
  const seats = shared ? ownSeats(session, playerId) : privateSeats;
  if (!round || round.phase === 'settled') return seats;
  return round.phase === 'betting'
    ? seats.filter((seat) => !round.seats.some((bet) => bet.seat === seat))
    : [];
}
