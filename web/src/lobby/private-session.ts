import { type BlackjackClient, dataOf, type Session } from 'blackjack-service/client';

/** A player may have only so many sessions open, so one that it has here is used again. */
export async function privateSession(client: BlackjackClient, tableId: string): Promise<Session> {
  const query = { tableId, shared: false, status: 'open' } as const;
  const { data } = await dataOf(client.api.GET('/v1/sessions', { params: { query } }));
  return data.find(({ tournamentId }) => !tournamentId) ?? client.openSession({ tableId });
}
