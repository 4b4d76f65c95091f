import './lobby.css';
import type { Session, Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import type { Visitor } from '../account/visitor.js';
import { ErrorNotice, WhenLoaded } from '../shell/notice.js';
import { goTo } from '../shell/route.js';
import { listTables } from '../shell/service.js';
import { useLoaded } from '../shell/use-loaded.js';
import { useTask } from '../shell/use-task.js';
import { chips } from '../words/numbers.js';
import { OpenGames } from './open-games.js';
import { privateSession } from './private-session.js';
import { TableTerms } from './table-terms.js';

const FIRST_TABLE_ID = 'classic';

function TableChoice({
  visitor: { client, player },
  table,
}: {
  visitor: Visitor;
  table: Table;
}): JSX.Element {
  const task = useTask();
  const enter = (open: () => Promise<Session>) => () =>
    task.run(async () => goTo(`#/play/${(await open()).id}`));
  return (
    <section class="table-choice" aria-label={`${table.name} table`}>
      <header class="baize">
        <h2>{table.name}</h2>
        <span>
          Bets {chips(table.minBet)} to {chips(table.maxBet)}
          {table.paused && ' · Paused'}
        </span>
      </header>
      <TableTerms client={client} table={table} />
      <ErrorNotice error={task.error} />
      {player && (
        <div class="row">
          <button class="primary" onClick={enter(() => privateSession(client, table.id))}>
            Play
          </button>
          <button onClick={enter(() => client.openSession({ tableId: table.id, shared: true }))}>
            Open a shared table
          </button>
        </div>
      )}
    </section>
  );
}

export function LobbyPage({ visitor }: { visitor: Visitor }): JSX.Element {
  const tables = useLoaded('tables', () => listTables(visitor.client));
  const rank = ({ id }: Table): number => (id === FIRST_TABLE_ID ? 0 : 1);
  return (
    <div class="stack">
      <h1>Choose a table</h1>
      <WhenLoaded loaded={tables}>
        {(all) => (
          <>
            <OpenGames visitor={visitor} tables={all} />
            <div class="table-choices">
              {all
                .filter(({ retiredAt }) => retiredAt === null)
                .sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name))
                .map((table) => (
                  <TableChoice key={table.id} visitor={visitor} table={table} />
                ))}
            </div>
          </>
        )}
      </WhenLoaded>
    </div>
  );
}
