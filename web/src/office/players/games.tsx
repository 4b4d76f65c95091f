import { dataOf, type Session } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { WhenLoaded } from '../../shell/notice.js';
import { utcTime } from '../../words/numbers.js';
import { at, useDesk, useFresh } from '../desk.js';
import { JobButton } from '../jobs/job-button.js';
import { write } from '../jobs/write.js';
import { Listing, Panel, Rows } from '../listing.js';
import { logColumns, withSubjects } from '../log/log.js';
import { lookUp } from '../log/subjects.js';

const GAMES_SEARCHED = 50;
const CLOSINGS_SHOWN = 5;

type Game = Session & { tableName: string };

function FinishButton({ session: { id, tableName, shared } }: { session: Game }): JSX.Element {
  const hands = shared ? 'every player’s hands at this shared table' : 'the player’s hands';
  return (
    <JobButton
      verb="Finish"
      subject={`the game at ${tableName}`}
      about="Plays out any round under way with the best moves that stake nothing, pays it and closes the game."
      confirm={() => `Play out ${hands}, and close the game? This cannot be undone.`}
      request={({ reason }) =>
        write('delete', '/v1/sessions/{id}', { params: { ...at(id), query: { finish: true, reason } } })
      }
    />
  );
}

export function OpenGames({ playerId }: { playerId: string }): JSX.Element {
  const { client, can } = useDesk();
  return (
    <Panel title="Open games">
      <Listing<Game>
        label="Open games"
        ifEmpty="No game is open."
        load={async (paging) => {
          const query = { ...paging, playerId, status: 'open' } as const;
          const page = await dataOf(client.api.GET('/v1/sessions', { params: { query } }));
          const tables = await lookUp(
            client,
            page.data.map(({ tableId }) => tableId),
          );
          const named = (game: Session): Game => ({
            ...game,
            tableName: tables.nameOf(game.tableId) ?? game.tableId,
          });
          return { ...page, data: page.data.map(named) };
        }}
        columns={{
          Table: ({ id, tableName, shared, tournamentId }) => (
            <a href={`#/play/${id}`}>
              {tableName}
              {shared && ' (shared)'}
              {tournamentId && ' (tournament)'}
            </a>
          ),
          Opened: ({ createdAt }) => <time>{utcTime(createdAt)}</time>,
          Round: ({ round }) =>
            round && !round.settledAt ? `Under way since ${utcTime(round.startedAt)}` : 'None under way',
          ...(can('support') && {
            Actions: (session) =>
              session.tournamentId ? 'Staff cannot close it' : <FinishButton session={session} />,
          }),
        }}
      />
    </Panel>
  );
}

/** The log has a closing under the game's id, so the player's own entries leave it out. */
export function StaffOnGames({ playerId }: { playerId: string }): JSX.Element {
  const { client } = useDesk();
  const { api } = client;
  const entries = useFresh(playerId, async () => {
    const query = { playerId, status: 'closed', limit: GAMES_SEARCHED } as const;
    const games = await dataOf(api.GET('/v1/sessions', { params: { query } }));
    const closed = games.data
      .filter(({ closedBecause }) => closedBecause === 'staff')
      .slice(0, CLOSINGS_SHOWN);
    const pages = closed.map(({ id }) =>
      dataOf(api.GET('/v1/operator-log', { params: { query: { subjectId: id } } })),
    );
    return withSubjects(
      client,
      (await Promise.all(pages)).flatMap(({ data }) => data),
    );
  });
  const label = 'Recent games that staff closed';
  return (
    <WhenLoaded loaded={entries}>
      {(rows) =>
        rows.length > 0 && (
          <>
            <h3>{label}</h3>
            <Rows label={label} columns={logColumns(true)} rows={rows} />
          </>
        )
      }
    </WhenLoaded>
  );
}
