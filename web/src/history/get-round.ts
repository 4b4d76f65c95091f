import { type BlackjackClient, dataOf, type Round } from 'blackjack-service/client';
import { unlessMissing } from '../shell/service.js';

export function getRound({ api }: BlackjackClient, id: string): Promise<Round> {
  return dataOf(api.GET('/v1/rounds/{id}', { params: { path: { id } } }));
}

/** Only the seed is taken anew, so that what is verified is still what the page has shown. */
export async function withLatestSeed(client: BlackjackClient, round: Round): Promise<Round> {
  if (round.shoe.serverSeed) return round;
  const serverSeed = (await getRound(client, round.id).catch(unlessMissing))?.shoe.serverSeed;
  return serverSeed ? { ...round, shoe: { ...round.shoe, serverSeed } } : round;
}
