import { type BlackjackClient, dataOf, type Session, type Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import type { Visitor } from '../account/visitor.js';
import { ErrorNotice } from '../shell/notice.js';
import { getTable } from '../shell/service.js';
import { useLoaded, useRefreshed } from '../shell/use-loaded.js';
import { locale, t } from '../words/language.js';
import { hasSeat, hasStake, listOwnGames } from './own-games.js';

const REFRESH_MS = 4000;

/** All of the player's own, and then the newest page of everybody else's. */
async function listOpenGames({ client, player, launched }: Visitor, tables: Table[]): Promise<Session[]> {
  const [played, { data: shared }] = await Promise.all([
    player ? listOwnGames(client) : [],
    dataOf(client.api.GET('/v1/sessions', { params: { query: { shared: true } } })),
  ]);
  const own = played.filter(
    (game) =>
      hasStake(game, player!.id) || hasSeat(game, player!.id) || (game.shared && game.ownerId === player!.id),
  );
  const isListed = ({ id, tableId }: Session): boolean =>
    !own.some((game) => game.id === id) && (!launched || tables.some((table) => table.id === tableId));
  return [...own, ...shared.filter(isListed)];
}

interface GameProps {
  client: BlackjackClient;
  session: Session;
  /** Missing if the table is no longer offered to the player. */
  offered?: Table;
  playerId?: string;
}

function Game({ client, session, offered, playerId }: GameProps): JSX.Element | null {
  const { id, tableId, seats, tournamentId } = session;
  const fetched = useLoaded(tableId, async () => offered ?? getTable(client, tableId));
  const table = offered ?? fetched.value;
  if (!table) return null;
  let way = playerId && offered && seats?.length !== table.seats ? 'join' : 'watch';
  if (!seats || hasSeat(session, playerId)) way = tournamentId ? 'tournament' : 'return';
  const names = new Intl.ListFormat(locale(), { type: 'unit' }).format(
    new Set(seats?.map(({ name }) => name)),
  );
  return (
    <li>
      <a href={`#/play/${id}`}>
        <strong>{t('lobby.game', { way, table: table.name })}</strong>{' '}
        <span>
          {seats
            ? t('lobby.seats', { taken: seats.length, seats: table.seats, names })
            : t('lobby.handWaits')}
        </span>
      </a>
    </li>
  );
}

/** The shared tables, and the player's own unfinished hands. */
export function OpenGames({ visitor, tables }: { visitor: Visitor; tables: Table[] }): JSX.Element {
  const games = useRefreshed('games', REFRESH_MS, () => listOpenGames(visitor, tables));

  return (
    <section class="panel" aria-labelledby="open-games">
      <h2 id="open-games">{t('lobby.games')}</h2>
      <ErrorNotice error={games.error} />
      {games.value?.length ? (
        <ul class="games">
          {games.value.map((session) => (
            <Game
              key={session.id}
              client={visitor.client}
              session={session}
              offered={tables.find(({ id }) => id === session.tableId)}
              playerId={visitor.player?.id}
            />
          ))}
        </ul>
      ) : (
        !games.error && <p class="quiet">{t(games.value ? 'lobby.noGames' : 'lobby.looking')}</p>
      )}
    </section>
  );
}
