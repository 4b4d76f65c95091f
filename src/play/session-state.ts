import { type PackedRound, packRound, unpackRound } from '../history/packed-round.js';
import type { Session, TakenSeat } from './session.js';

/** The JSON in `sessions.state`. It has no names, so that a name is stored in one place only. */
interface State extends Omit<Session, 'seats' | 'round' | 'shoeInHand'> {
  seats: Omit<TakenSeat, 'name'>[];
  round: PackedRound | null;
}

export function stateOf(session: Session): string {
  return JSON.stringify({
    ...session,
    seats: session.seats.map(({ name, ...seat }) => seat),
    round: session.round && packRound(session.round),
    shoeInHand: undefined,
  });
}

/** `names` are by player id. */
export function parseSession(text: string, names: Record<string, string> | null): Session {
  const state = JSON.parse(text) as State;
  return {
    ...state,
    seats: state.seats.map((seat) => ({ ...seat, name: names?.[seat.playerId] ?? '' })),
    round: state.round === null ? null : unpackRound(state.round),
    shoeInHand: undefined,
  };
}
