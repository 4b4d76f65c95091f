import type { Account } from '../commands/loader.js';
import { invalidRequest, notFound, Problem } from '../problems/problem.js';
import { bySeat, dealIfAllHaveBet, hasStake, tableRetiredProblem } from './betting.js';
import type { SessionUpdate } from './session-update.js';
import { roundUnderWay, seatFor } from './session.js';

export function takeSeat(
  { session, table, extras }: SessionUpdate,
  player: Account,
  asked: number | undefined,
  tableRetired: boolean,
): void {
  if (asked !== undefined && asked > table.seats) {
    throw invalidRequest({ pointer: '/seat', detail: `must be from 1 to ${table.seats} at this table` });
  }
  if (tableRetired) throw tableRetiredProblem(table.id);
  const numbers = Array.from({ length: table.seats }, (_, index) => index + 1);
  const free = numbers.filter((number) => !session.seats.some(({ seat }) => seat === number));
  if (free.length === 0)
    throw new Problem('seat-taken', 'Every seat is taken. Watch, or join another session.');
  const seat = asked ?? free[0];
  if (!free.includes(seat))
    throw new Problem('seat-taken', `Seat ${seat} is taken. Free seats: ${free.join(', ')}.`);

  session.seats = [...session.seats, seatFor(seat, player)].sort(bySeat);
  extras.sessionPlayer = { playerId: player.id, sessionId: session.id };
}

export function leaveSeat(update: SessionUpdate, player: Account, seat: number): void {
  const { session } = update;
  const taken = session.seats.find((candidate) => candidate.seat === seat);
  if (!taken) throw notFound('taken seat');
  if (taken.playerId !== player.id)
    throw new Problem('seat-taken', `Seat ${seat} is another player's. Leave only your own.`);
  const round = roundUnderWay(session);
  if (hasStake(round, seat))
    throw new Problem('round-in-progress', `Seat ${seat} has a stake. Leave when the round is settled.`);

  session.seats = session.seats.filter((other) => other !== taken);
  if (session.seats.length === 0) update.close();
  else if (round?.phase === 'betting') dealIfAllHaveBet(update, round);
}
