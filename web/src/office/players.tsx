import { type BlackjackClient, dataOf, isProblem, type Player } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { withFields } from '../shell/form.js';
import { goTo } from '../shell/route.js';
import { Money } from '../words/money.js';
import { at, useDesk } from './desk.js';
import { Listing, type Page, type PageQuery } from './listing.js';

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const LONGEST_NAME = 100;

export const nameOf = ({ name, erasedAt }: Player): string => (erasedAt ? 'Erased player' : name);

const kindOf = ({ sandbox, currency, brand }: Player): string =>
  `${currency ?? (sandbox ? 'Play chips' : 'Live')}${brand ? `, ${brand}` : ''}`;

export const getPlayer = ({ api }: BlackjackClient, id: string): Promise<Player> =>
  dataOf(api.GET('/v1/players/{id}', { params: at(id) }));

async function withId(client: BlackjackClient, id: string): Promise<Player[]> {
  try {
    return UUID.test(id) ? [await getPlayer(client, id)] : [];
  } catch (error) {
    if (isProblem(error, 'not-found')) return [];
    throw error;
  }
}

/** The text could be any of the three, so all are tried. Exact matches head the first page. */
async function search(client: BlackjackClient, text: string, paging: PageQuery): Promise<Page<Player>> {
  const list = (query: { name?: string; externalId?: string }): Promise<Page<Player>> =>
    dataOf(client.api.GET('/v1/players', { params: { query } }));
  if (!text) return list({ ...paging, name: undefined });
  const [identified, external, named] = await Promise.all([
    withId(client, text),
    list({ externalId: text }),
    text.length > LONGEST_NAME ? { data: [], nextCursor: null } : list({ ...paging, name: text }),
  ]);
  const all = [...(paging.cursor ? [] : [...identified, ...external.data]), ...named.data];
  return { ...named, data: [...new Map(all.map((player) => [player.id, player])).values()] };
}

export function Players({ query }: { query: URLSearchParams }): JSX.Element {
  const { client } = useDesk();
  const text = query.get('find') ?? '';
  const find = withFields((fields) => goTo(`#/office/players?${new URLSearchParams(fields).toString()}`));
  return (
    <>
      <h1>Players</h1>
      <div class="panel">
        <form class="entry" role="search" onSubmit={find}>
          <label>
            Name, external id or id
            <input type="search" name="find" defaultValue={text} maxLength={255} autocomplete="off" />
          </label>
          <button class="primary">Find</button>
        </form>
        <Listing
          label="Players"
          ifEmpty="No player matches."
          load={(paging) => search(client, text, paging)}
          columns={{
            Name: (player) => <a href={`#/office/player?id=${player.id}`}>{nameOf(player)}</a>,
            'External id': ({ externalId }) => externalId,
            Chips: kindOf,
            Balance: (player) => new Money(player).text(player.balance),
            Restrictions: ({ restrictions }) =>
              [...new Set(restrictions.map(({ type }) => type))].join(', ') || null,
          }}
        />
      </div>
    </>
  );
}
