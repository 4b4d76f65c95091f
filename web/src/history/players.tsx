import { type BlackjackClient, dataOf, type Player, type Round } from 'blackjack-service/client';
import type { JSX } from 'preact';
import type { Visitor } from '../account/visitor.js';
import { historyLink, isUuid } from './filter.js';

const MATCHES_SHOWN = 20;
const LONGEST = { name: 100, externalId: 255 };

/** The players that staff may look up, by id. A player is told nobody's name. */
export type Players = Map<string, Player>;

function getPlayer({ api }: BlackjackClient, id: string): Promise<Player> {
  return dataOf(api.GET('/v1/players/{id}', { params: { path: { id } } }));
}

/** A player that cannot be read is left out, so that its rounds still show. */
export async function playersOf(
  visitor: Visitor,
  rounds: Round[],
  known: Players = new Map(),
): Promise<Players> {
  if (visitor.player) return known;
  const ids = new Set(rounds.flatMap(({ seats }) => seats.map(({ playerId }) => playerId)));
  const unknown = [...ids].filter((id) => !known.has(id));
  const found = await Promise.all(unknown.map((id) => getPlayer(visitor.client, id).catch(() => null)));
  return new Map([...known, ...found.flatMap((player) => (player ? [[player.id, player] as const] : []))]);
}

/** An erased player has no name. */
export function nameOf(id: string, players: Players): string {
  return players.get(id)?.name || `Player …${id.slice(-6)}`;
}

/** An external id is tried first, since it can look like an id or a name. */
export async function findPlayers(
  client: BlackjackClient,
  text: string,
  signal: AbortSignal,
): Promise<Player[]> {
  const having = async (field: keyof typeof LONGEST): Promise<Player[]> => {
    if (text.length > LONGEST[field]) return [];
    const query = { [field]: text, limit: MATCHES_SHOWN + 1 };
    return (await dataOf(client.api.GET('/v1/players', { params: { query }, signal }))).data;
  };
  const exact = await having('externalId');
  if (exact.length > 0) return exact;
  if (!isUuid(text)) return having('name');
  const { data } = await client.api.GET('/v1/players/{id}', { params: { path: { id: text } }, signal });
  return data ? [data] : [];
}

export function PlayerChoice({ matches, query }: { matches: Player[]; query: URLSearchParams }): JSX.Element {
  const { player: typed, ...others } = Object.fromEntries(query);
  if (matches.length === 0) return <p>No player has the name, external id or id “{typed}”.</p>;
  return (
    <>
      <p>Several players match “{typed}”. Choose one:</p>
      <ul class="findings">
        {matches.slice(0, MATCHES_SHOWN).map(({ id, name, externalId, sandbox, createdAt }) => (
          <li key={id}>
            <a href={historyLink({ ...others, playerId: id })}>{name}</a> {externalId}{' '}
            <span class="quiet">
              {sandbox ? 'play' : 'live'} chips, since {createdAt.slice(0, 10)}
            </span>
          </li>
        ))}
        {matches.length > MATCHES_SHOWN && <li>And more: type more of the name.</li>}
      </ul>
    </>
  );
}
