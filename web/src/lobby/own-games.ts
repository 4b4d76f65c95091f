import { type BlackjackClient, dataOf, type Session } from 'blackjack-service/client';
import { everyPage } from '../shell/service.js';

/** Every open session in which the player has had a seat, newest first. */
export function listOwnGames({ api }: BlackjackClient): Promise<Session[]> {
  return everyPage((page) =>
    dataOf(api.GET('/v1/sessions', { params: { query: { ...page, status: 'open', playerId: 'me' } } })),
  );
}

export const hasStake = ({ round }: Session, playerId: string): boolean =>
  round !== null && round.phase !== 'settled' && round.seats.some((seat) => seat.playerId === playerId);

export const hasSeat = ({ seats = [] }: Session, playerId?: string): boolean =>
  seats.some((seat) => seat.playerId === playerId);
