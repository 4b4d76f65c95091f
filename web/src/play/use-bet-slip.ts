import type { Session, Table } from 'blackjack-service/client';
import { useState } from 'preact/hooks';
import { denominations, type Spot, type Wager, wagersIn, withChip } from './wagers.js';

export interface BetSlip {
  /** The seats that the player may bet on now. */
  openSeats: number[];
  /** On those seats only. They stay after a round, so that it takes one press to bet the same again. */
  wagers: Wager[];
  chip: number;
  pickChip: (chip: number) => void;
  place: (seat: number, spot: Spot, chip?: number) => void;
  undo: () => void;
  clear: () => void;
}

export function seatNumbers({ seats }: Table): number[] {
  return Array.from({ length: seats }, (_, index) => index + 1);
}

export function ownSeats({ seats = [] }: Session, playerId: string | undefined): number[] {
  return seats.filter((seat) => seat.playerId === playerId).map(({ seat }) => seat);
}

const middleSeat = ({ seats }: Table): number => Math.ceil(seats / 2);

function seatsOpenToBets(session: Session, table: Table, playerId: string | undefined): number[] {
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

function firstWagers(session: Session, table: Table, playerId: string | undefined): Wager[] {
  const last = wagersIn(session.round, playerId);
  if (last.length > 0) return last;
  const seats = session.shared ? ownSeats(session, playerId) : [middleSeat(table)];
  return seats.map((seat) => ({ seat, amount: table.minBet, sideBets: {} }));
}

export function useBetSlip(session: Session, table: Table, playerId: string | undefined): BetSlip {
  const [steps, setSteps] = useState(() => [firstWagers(session, table, playerId)]);
  const [chip, pickChip] = useState(() => denominations(table).findLast((value) => value <= table.minBet)!);
  const openSeats = seatsOpenToBets(session, table, playerId);
  return {
    openSeats,
    wagers: steps[0].filter(({ seat }) => openSeats.includes(seat)),
    chip,
    pickChip,
    place: (seat, spot, value = chip) =>
      setSteps((all) => [withChip(all[0], table, seat, spot, value), ...all]),
    undo: () => setSteps((all) => (all.length > 1 ? all.slice(1) : [[]])),
    clear: () => setSteps((all) => [[], ...all]),
  };
}
