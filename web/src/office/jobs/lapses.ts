import type { BlackjackClient, Restriction, Routes } from 'blackjack-service/client';
import { getPlayer } from '../players/players.js';
import { type Answer, subjectOf, type Write } from './write.js';

type Rule = (answer: Answer, client: BlackjackClient) => boolean | Promise<boolean>;

/** For a change that does no harm if it is made twice. */
const always = (): boolean => true;

const RULES: { [_ in `${Write['method']} ${keyof Routes}`]?: Rule } = {
  'patch /v1/players/{id}': always,
  'patch /v1/players/{id}/limits': always,
  'post /v1/players/{id}/launches': always,
  'patch /v1/tables/{id}': always,
  'patch /v1/wallets/{id}': always,
  'post /v1/wallets/{id}/transactions/{transactionId}/resend': always,
  'patch /v1/webhooks/{id}': always,
  'post /v1/webhooks/{id}/rewind': always,
  'post /v1/players/{id}/transfers': async ({ write }, client) =>
    !!write.body?.all && (await getPlayer(client, subjectOf(write))).balance > 0,
  'post /v1/players/{id}/restrictions': async ({ write, reply }, client) => {
    const { restrictions } = await getPlayer(client, subjectOf(write));
    return !restrictions.some(({ id }) => id === (reply as Restriction).id);
  },
};

/** Whether what an attempt did may have been undone or used up since, so that to ask for it again is to ask anew. */
export async function hasLapsed(client: BlackjackClient, answer: Answer): Promise<boolean> {
  const { method, path } = answer.write;
  return (await RULES[`${method} ${path}`]?.(answer, client)) ?? false;
}
