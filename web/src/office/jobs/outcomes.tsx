import type { BlackjackClient, Routes, Transfer } from 'blackjack-service/client';
import type { ComponentChildren } from 'preact';
import { numberText } from '../../words/numbers.js';
import { countOf } from '../count-of.js';
import { playerLink } from '../links.js';
import { getPlayer } from '../players/players.js';
import { restrictionText } from '../players/protection.js';
import { transferredText } from '../players/transfers.js';
import { Secret } from './secret.js';
import { type Answer, moneyOf, subjectOf, type Write } from './write.js';

type Success = { responses: { 200: unknown } | { 201: unknown } };
type JsonOf<Responses> = Responses[keyof Responses & (200 | 201)] extends {
  content: { 'application/json': infer Reply };
}
  ? Reply
  : never;

/** What to tell staff. It has only the request and its reply to go by, as it may come after a reload. */
type Outcome<Reply> = (
  reply: Reply,
  write: Write,
  client: BlackjackClient,
) => ComponentChildren | Promise<string>;

type Outcomes = {
  [Path in keyof Routes]?: {
    [Method in Write['method']]?: Routes[Path][Method] extends Success
      ? Outcome<JsonOf<Routes[Path][Method]['responses']>>
      : never;
  };
};

const OUTCOMES: Outcomes = {
  '/v1/currencies': { post: ({ code }) => `${code} is registered. Players and tables can now have it.` },
  '/v1/wallets': {
    post: ({ secret }) => <Secret about="The wallet checks signatures with this secret:" value={secret} />,
  },
  '/v1/wallets/{id}': { patch: ({ url }) => `Its calls now go to ${url}` },
  '/v1/wallets/{id}/secret': {
    post: ({ secret }) => <Secret about="The new signing secret:" value={secret} />,
  },
  '/v1/wallets/{id}/transactions/{transactionId}/resend': {
    post: ({ state, settledByHand, lastError }) => {
      if (state === 'pending')
        return `The wallet has not confirmed it, so it is still owed.${lastError ? ` Last error: ${lastError}` : ''}`;
      return settledByHand
        ? 'It has since been settled by hand.'
        : 'The wallet has confirmed it, so it is no longer owed.';
    },
  },
  '/v1/wallets/{id}/transactions/{transactionId}/settle': {
    post: () => 'It is marked as settled by hand, and will not be sent again. No money was moved.',
  },
  '/v1/players': {
    post: ({ id, name, token }) => (
      <>
        <p>
          <a href={playerLink(id)}>{name}</a> is added.
        </p>
        <Secret about="This token signs in as the player:" value={token} />
      </>
    ),
  },
  '/v1/players/{id}': {
    patch: () => 'The player is renamed.',
    delete: () => 'The player is erased.',
  },
  '/v1/players/{id}/transfers': {
    post: ({ type, amount, balanceAfter }, write) =>
      `${transferredText(type as Transfer['type'], amount, moneyOf(write))}, which left a balance of ${moneyOf(write).text(balanceAfter)}.`,
  },
  '/v1/players/{id}/launches': {
    post: ({ url }) => <Secret about="The link works once, within a minute." value={url} />,
  },
  '/v1/players/{id}/limits': { patch: () => 'The limits hold from now.' },
  '/v1/players/{id}/restrictions': {
    post: (added) => `${restrictionText(added)}.`,
  },
  '/v1/players/{id}/restrictions/{restrictionId}': {
    delete: async (_, write, client) => {
      const { restrictions } = await getPlayer(client, subjectOf(write));
      return restrictions.length === 0
        ? 'The suspension is lifted.'
        : `That one is lifted, but the player still cannot play: ${restrictions.map(restrictionText).join('; ')}.`;
    },
  },
  '/v1/sessions/{id}': { delete: () => 'The game is finished and closed.' },
  '/v1/tables': {
    post: ({ name, live }) => `${name} is open${live ? '' : ', for play chips only'}.`,
  },
  '/v1/tables/{id}': {
    patch: ({ paused, live }, { body = {} }) => {
      if ('paused' in body) return `The table is ${paused ? 'paused' : 'open'}.`;
      if ('live' in body) return `The table takes ${live ? 'live players too' : 'play chips only'}.`;
      return 'The table is renamed.';
    },
    delete: () => 'The table is retired.',
  },
  '/v1/tournaments': {
    post: ({ id, name }) => (
      <p>
        <a href={`#/office/tournament?id=${id}`}>{name}</a> is open for entries.
      </p>
    ),
  },
  '/v1/tournaments/{id}': { delete: () => 'The tournament is cancelled, and every fee is refunded.' },
  '/v1/keys': { post: ({ name, key }) => <Secret about={`The key for ${name}:`} value={key} /> },
  '/v1/keys/{id}': {
    delete: ({ ended, handedOver }, { params }) =>
      params?.query?.successor
        ? `The key is revoked. Handed over: ${madeText(handedOver)}. Ended with it: ${madeText(ended)}.`
        : `The key is revoked. Ended with it: ${madeText(ended)}.`,
  },
  '/v1/webhooks': {
    post: ({ secret }) => <Secret about="The receiver checks signatures with this secret:" value={secret} />,
  },
  '/v1/webhooks/{id}': {
    patch: ({ url, next }) => `Delivery goes on from entry ${numberText(next)}, to ${url}`,
    delete: () => 'The webhook is deleted.',
  },
  '/v1/webhooks/{id}/rewind': {
    post: ({ next }) => `Delivery goes on from entry ${numberText(next)}.`,
  },
  '/v1/webhooks/{id}/secret': {
    post: ({ secret }) => <Secret about="The new signing secret:" value={secret} />,
  },
};

function madeText(made: Record<'keys' | 'tokens' | 'launches' | 'webhooks' | 'wallets', number>): string {
  const counts = {
    key: made.keys,
    token: made.tokens,
    'launch link': made.launches,
    webhook: made.webhooks,
    wallet: made.wallets,
  };
  const some = Object.entries(counts).filter(([, count]) => count > 0);
  return some.map(([noun, count]) => countOf(count, noun)).join(', ') || 'nothing';
}

const outcomeOf = ({ path, method }: Write): Outcome<unknown> => OUTCOMES[path]?.[method] as Outcome<unknown>;

export async function sayOutcome(
  client: BlackjackClient,
  { write, reply }: Answer,
): Promise<ComponentChildren> {
  return outcomeOf(write)(reply, write, client);
}
