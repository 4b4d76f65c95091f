import { invalidRequest, notFound, Problem } from '../problems/problem.js';
import { dealIfAllHaveBet } from './betting.js';
import type { Player } from './circumstances.js';
import { requireUnrestricted } from './restrictions.js';
import type { SessionUpdate } from './session-update.js';
import {
  bySeat,
  hasStake,
  requireOpenTable,
  roundUnderWay,
  type Session,
  type TakenSeat,
} from './session.js';

const MAX_LEFT_SEATS = 20;

/** A new seat is as idle as the idlest that its player holds or lately left, so moving about resets nothing. */
function idlenessOf(update: SessionUpdate, id: string): Pick<TakenSeat, 'roundsSatOut' | 'idleSince'> {
  const { session, now, circumstances } = update;
  const round = roundUnderWay(session);
  const held = session.seats.filter(({ playerId, seat }) => playerId === id && !hasStake(round, seat));
  const left = session.leftSeats
    .filter(
      ({ playerId, leftAt }) =>
        playerId === id && now - leftAt < circumstances.patience.idleSeatSeconds * 1000,
    )
    .map(({ roundsSatOut, idleSince, leftAt }) => ({ roundsSatOut, idleSince: idleSince + now - leftAt }));
  const own = [...held, ...left];
  return {
    roundsSatOut: Math.max(0, ...own.map(({ roundsSatOut }) => roundsSatOut)),
    idleSince: Math.min(now, ...own.map(({ idleSince }) => idleSince)),
  };
}

function requireSeatAllowed({ seats, seatsPerPlayer = Infinity }: Session, id: string): void {
  if (seats.filter(({ playerId }) => playerId === id).length < seatsPerPlayer) return;
  throw new Problem(
    'too-many-seats',
    `This session's seatsPerPlayer is ${seatsPerPlayer}, and you hold that many. Play on where you sit.`,
  );
}

export function takeSeat(update: SessionUpdate, player: Player, asked: number | undefined): void {
  const { id, name } = player;
  const { session, circumstances } = update;
  const { table } = circumstances;
  if (asked !== undefined && asked > table.seats) {
    throw invalidRequest({ pointer: '/seat', detail: `must be from 1 to ${table.seats} at this table` });
  }
  requireUnrestricted(player, circumstances.now);
  requireOpenTable(circumstances);
  requireSeatAllowed(session, id);
  const numbers = Array.from({ length: table.seats }, (_, index) => index + 1);
  const free = numbers.filter((number) => !session.seats.some(({ seat }) => seat === number));
  if (free.length === 0)
    throw new Problem('seat-taken', 'Every seat is taken. Watch, or join another session.');
  const seat = asked ?? free[0];
  if (!free.includes(seat))
    throw new Problem('seat-taken', `Seat ${seat} is taken. Free seats: ${free.join(', ')}.`);

  session.seats = [...session.seats, { seat, playerId: id, name, ...idlenessOf(update, id) }].sort(bySeat);
  session.leftSeats = session.leftSeats.filter(({ playerId }) => playerId !== id);
  update.seatedPlayerId = id;
}

/** Staff, who have no `player`, may free anyone's seat. */
export function leaveSeat(update: SessionUpdate, player: Player | null, seat: number): void {
  const { session } = update;
  const taken = session.seats.find((candidate) => candidate.seat === seat);
  if (!taken) throw notFound('taken seat');
  const { playerId, roundsSatOut, idleSince } = taken;
  if (player && playerId !== player.id)
    throw new Problem('seat-taken', `Seat ${seat} is another player's. Leave only your own.`);
  if (hasStake(roundUnderWay(session), seat))
    throw new Problem('round-in-progress', `Seat ${seat} has a stake. Leave when the round is settled.`);

  const left = { playerId, roundsSatOut, idleSince, leftAt: update.now };
  session.leftSeats = [...session.leftSeats, left].slice(-MAX_LEFT_SEATS);
  freeSeats(update, [taken]);
}

/** The others no longer wait for these seats' bets, and a session with no seat left closes. */
export function freeSeats(update: SessionUpdate, freed: TakenSeat[]): void {
  const { session } = update;
  const round = roundUnderWay(session);
  session.seats = session.seats.filter((taken) => !freed.includes(taken));
  if (session.seats.length === 0) update.close('empty');
  else if (round?.phase === 'betting') dealIfAllHaveBet(update, round);
}
