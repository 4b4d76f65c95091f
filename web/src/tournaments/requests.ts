import {
  type BlackjackClient,
  dataOf,
  isProblem,
  type Tournament,
  type TournamentStandings,
  type TournamentStatus,
} from 'blackjack-service/client';
import type { Visitor } from '../account/visitor.js';
import { everyPage } from '../shell/service.js';

/** Standings are live, but have no stream. */
export const REFRESH_MS = 5000;

export function listTournaments({ api }: BlackjackClient, status?: TournamentStatus): Promise<Tournament[]> {
  return everyPage((page) => dataOf(api.GET('/v1/tournaments', { params: { query: { ...page, status } } })));
}

export function getTournament({ api }: BlackjackClient, id: string): Promise<Tournament> {
  return dataOf(api.GET('/v1/tournaments/{id}', { params: { path: { id } } }));
}

/** With the visitor's own row, wherever that is. */
export function getStandings(
  { client, player }: Visitor,
  id: string,
  page: { limit: number; cursor?: string },
): Promise<TournamentStandings> {
  const params = { path: { id }, query: { ...page, playerId: player?.id } };
  return dataOf(client.api.GET('/v1/tournaments/{id}/standings', { params }));
}

export async function enter({ api }: BlackjackClient, id: string): Promise<void> {
  try {
    await dataOf(api.POST('/v1/tournaments/{id}/entries', { params: { path: { id } } }));
  } catch (error) {
    // Another tab got there first, or an attempt whose reply was lost. The fee was taken once.
    if (!isProblem(error, 'already-exists')) throw error;
  }
}
