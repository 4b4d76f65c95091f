import type { Circumstances, Patience } from './circumstances.js';
import { actAutomatically, playOutAndClose } from './deciding.js';
import { freeSeats } from './seating.js';
import { SessionUpdate, type Step } from './session-update.js';
import { hasStake, roundUnderWay, type Session, type TakenSeat } from './session.js';

function unstakedSeats(session: Session): TakenSeat[] {
  return session.seats.filter(({ seat }) => !hasStake(roundUnderWay(session), seat));
}

const seatDueAt = ({ idleSince }: TakenSeat, patience: Patience): number =>
  idleSince + patience.idleSeatSeconds * 1000;

/** When the turn, the betting window or the session itself runs out. Today's setting binds older sessions too. */
function playDueAt(session: Session, patience: Patience): number {
  const abandonedAt = session.changedAt + patience.abandonSeconds * 1000;
  const deadline = roundUnderWay(session)?.deadline;
  if (!deadline) return abandonedAt;
  return session.shared ? Date.parse(deadline) : Math.min(Date.parse(deadline), abandonedAt);
}

/** When time next does something to the session; null once it is closed, and in a tournament, whose end closes it. */
export function dueAt(session: Session, patience: Patience): number | null {
  if (session.status === 'closed' || session.entry) return null;
  return Math.min(
    playDueAt(session, patience),
    ...unstakedSeats(session).map((seat) => seatDueAt(seat, patience)),
  );
}

/** What ran out by `outageEnd` did so while its player could not reach the service. */
function giveAfresh(update: SessionUpdate, outageEnd: number): boolean {
  const round = roundUnderWay(update.session);
  const missedTurn = round?.deadline && Date.parse(round.deadline) <= outageEnd;
  if (missedTurn) update.startClock(round);
  const missedSeats = unstakedSeats(update.session).filter(
    (seat) => seatDueAt(seat, update.circumstances.patience) <= outageEnd,
  );
  for (const seat of missedSeats) seat.idleSince = update.now;
  return Boolean(missedTurn) || missedSeats.length > 0;
}

/** What time does to a session; null if nothing yet. */
export function passTime(session: Session, circumstances: Circumstances, outageEnd: number): Step | null {
  if (session.status === 'closed' || session.entry) return null;
  const { now, patience } = circumstances;
  const update = new SessionUpdate(session, circumstances);
  if (giveAfresh(update, outageEnd)) return update;

  const round = roundUnderWay(update.session);
  const playDue = playDueAt(session, patience);
  const idleSeats = unstakedSeats(update.session).filter((seat) => seatDueAt(seat, patience) <= now);
  // At a shared table only this decision is late. A private session has been abandoned.
  if (playDue <= now && round && session.shared) actAutomatically(update, round, 'timeout');
  else if (playDue <= now) playOutAndClose(update, 'abandoned');
  else if (idleSeats.length > 0) freeSeats(update, idleSeats);
  // The setting was lowered, and the player must be shown the deadline that now holds.
  else if (round?.deadline && playDue < Date.parse(round.deadline))
    round.deadline = new Date(playDue).toISOString();
  else return null;
  return update;
}
