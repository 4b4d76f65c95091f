import { type BlackjackClient, dataOf, type Player } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { isUuid } from '../../history/filter.js';
import { unlessMissing } from '../../shell/service.js';
import { Money } from '../../words/money.js';
import { at, useDesk } from '../desk.js';
import type { Fields } from '../forms/fields.js';
import { choicesIn, CurrencyAndBrand, Filters, FilterText } from '../forms/filters.js';
import { playerLink } from '../links.js';
import { Listing, type Page, type PageQuery } from '../listing.js';
import { NewPlayer } from './new-player.js';

const LONGEST_NAME = 100;

export const nameOf = ({ name, erasedAt }: Player): string => (erasedAt ? 'Erased player' : name);

const kindOf = ({ sandbox, currency, brand }: Player): string =>
  `${currency ?? (sandbox ? 'Play chips' : 'Live')}${brand ? `, ${brand}` : ''}`;

/** A list asks no wallet, so its 0 may only mean that the wallet has never been heard. */
const balanceOf = (player: Player): string =>
  player.walletId && player.balance === 0 ? 'In the wallet' : new Money(player).text(player.balance);

export const getPlayer = ({ api }: BlackjackClient, id: string): Promise<Player> =>
  dataOf(api.GET('/v1/players/{id}', { params: at(id) }));

async function withId(client: BlackjackClient, id: string): Promise<Player[]> {
  const player = isUuid(id) && (await getPlayer(client, id).catch(unlessMissing));
  return player ? [player] : [];
}

function isAmong(player: Player, { currency, brand }: Fields): boolean {
  const chips = player.sandbox ? null : (player.currency ?? 'NONE');
  return (!currency || chips === currency.toUpperCase()) && (!brand || player.brand === brand.toLowerCase());
}

/** The text could be any of the three, so all are tried. Exact matches head the first page. */
async function search(client: BlackjackClient, choices: Fields, paging: PageQuery): Promise<Page<Player>> {
  const { find: text, currency, brand } = choices;
  const list = (query: { name?: string; externalId?: string }): Promise<Page<Player>> =>
    dataOf(client.api.GET('/v1/players', { params: { query: { ...query, currency, brand } } }));
  if (!text) return list({ ...paging, name: undefined });
  const [identified, external, named] = await Promise.all([
    withId(client, text),
    list({ externalId: text }),
    text.length > LONGEST_NAME ? { data: [], nextCursor: null } : list({ ...paging, name: text }),
  ]);
  const exact = [...identified.filter((player) => isAmong(player, choices)), ...external.data];
  const all = [...(paging.cursor ? [] : exact), ...named.data];
  return { ...named, data: [...new Map(all.map((player) => [player.id, player])).values()] };
}

export function Players({ query }: { query: URLSearchParams }): JSX.Element {
  const { client } = useDesk();
  const choices = choicesIn(query);
  return (
    <>
      <div class="row spread">
        <h1>Players</h1>
        <NewPlayer />
      </div>
      <div class="panel">
        <Filters page="players" button="Find">
          <FilterText label="Name, external id or id" name="find" type="search" isLong choices={choices} />
          <CurrencyAndBrand choices={choices} />
        </Filters>
        <Listing
          label="Players"
          ifEmpty="No player matches."
          load={(paging) => search(client, choices, paging)}
          columns={{
            Name: (player) => <a href={playerLink(player.id)}>{nameOf(player)}</a>,
            'External id': ({ externalId }) => externalId,
            Chips: kindOf,
            Balance: balanceOf,
            Restrictions: ({ restrictions }) =>
              [...new Set(restrictions.map(({ type }) => type))].join(', ') || null,
          }}
        />
      </div>
    </>
  );
}
