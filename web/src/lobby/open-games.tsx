import { dataOf, type Session, type Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import type { Visitor } from '../account/visitor.js';
import { ErrorNotice } from '../shell/notice.js';
import { useRefreshed } from '../shell/use-loaded.js';

const REFRESH_MS = 4000;

async function listOpenGames({ client: { api }, player }: Visitor): Promise<Session[]> {
  const list = async (shared: boolean): Promise<Session[]> =>
    (await dataOf(api.GET('/v1/sessions', { params: { query: { shared, status: 'open' } } }))).data;
  const [own, shared] = await Promise.all([player ? list(false) : [], list(true)]);
  return [...own.filter(({ round }) => round && round.phase !== 'settled'), ...shared];
}

function Game({
  session,
  table,
  playerId,
}: {
  session: Session;
  table?: Table;
  playerId?: string;
}): JSX.Element {
  const { id, tableId, seats } = session;
  const isOffered = session.sandbox || table?.live;
  let verb = playerId && isOffered && seats?.length !== table?.seats ? 'Join' : 'Watch';
  if (!seats || seats.some((seat) => seat.playerId === playerId)) verb = 'Return to';
  const names = [...new Set(seats?.map(({ name }) => name))].join(', ');
  return (
    <li>
      <a href={`#/play/${id}`}>
        <strong>
          {verb} {table?.name ?? tableId}
          {session.tournamentId && ' (tournament)'}
        </strong>{' '}
        <span>
          {seats ? `${seats.length} of ${table?.seats ?? '…'} seats: ${names}` : 'Your hand is waiting'}
        </span>
      </a>
    </li>
  );
}

/** The shared tables, and the player's own unfinished hands. */
export function OpenGames({ visitor, tables }: { visitor: Visitor; tables: Table[] }): JSX.Element {
  const games = useRefreshed('games', REFRESH_MS, () => listOpenGames(visitor));

  return (
    <section class="panel" aria-labelledby="open-games">
      <h2 id="open-games">Games under way</h2>
      <ErrorNotice error={games.error} />
      {games.value?.length ? (
        <ul class="games">
          {games.value.map((session) => (
            <Game
              key={session.id}
              session={session}
              table={tables.find(({ id }) => id === session.tableId)}
              playerId={visitor.player?.id}
            />
          ))}
        </ul>
      ) : (
        <p class="quiet">{games.value ? 'Nobody has opened a shared table yet.' : 'Looking…'}</p>
      )}
    </section>
  );
}
