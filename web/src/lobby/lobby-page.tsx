import './lobby.css';
import type { BlackjackClient, Session, Table } from 'blackjack-service/client';
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Standing, useFreshPlayer } from '../account/balance.js';
import type { Visitor } from '../account/visitor.js';
import { PassingNotice, WhenLoaded } from '../shell/notice.js';
import { goTo } from '../shell/route.js';
import { connect, listTables } from '../shell/service.js';
import { useLoaded } from '../shell/use-loaded.js';
import { useTask } from '../shell/use-task.js';
import { RunningTournaments } from '../tournaments/running-tournaments.js';
import { locale, t } from '../words/language.js';
import { Money } from '../words/money.js';
import { MoneyContext } from '../words/money-context.js';
import { OpenGames } from './open-games.js';
import { takeNote } from './parting-note.js';
import { privateSession } from './private-session.js';
import { TableTerms } from './table-terms.js';

const FIRST_TABLE_ID = 'classic';

function Entrances({ client, table }: { client: BlackjackClient; table: Table }): JSX.Element {
  const task = useTask();
  const enter = (open: () => Promise<Session>) => () =>
    task.run(async () => goTo(`#/play/${(await open()).id}`));
  return (
    <>
      <PassingNotice error={task.error} />
      <div class="row">
        <button class="primary" onClick={enter(() => privateSession(client, table.id))}>
          {t('lobby.play')}
        </button>
        <button onClick={enter(() => client.openSession({ tableId: table.id, shared: true }))}>
          {t('lobby.openShared')}
        </button>
      </div>
    </>
  );
}

interface TableChoicesProps {
  client: BlackjackClient;
  tables: Table[];
  /** Play chips are plain at every table, whatever its currency. */
  sandbox?: boolean;
  /** What can be done at a table. */
  children: (table: Table) => ComponentChildren;
}

function TableChoices({ client, tables, sandbox, children }: TableChoicesProps): JSX.Element {
  const rank = ({ id }: Table): number => (id === FIRST_TABLE_ID ? 0 : 1);
  const open = tables
    .filter(({ retiredAt }) => retiredAt === null)
    .sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name, locale()));
  if (open.length === 0) return <p class="quiet">{t('lobby.noTables')}</p>;
  return (
    <div class="table-choices">
      {open.map((table) => {
        const money = new Money({ currency: table.currency, sandbox });
        return (
          <section key={table.id} class="table-choice" aria-label={t('lobby.table', { name: table.name })}>
            <header class="baize">
              <h2>{table.name}</h2>
              <span>
                {t('lobby.bets', { least: money.text(table.minBet), most: money.text(table.maxBet) })}
                {!table.live && ` · ${t('lobby.playChipsOnly')}`}
                {table.paused && ` · ${t('lobby.paused')}`}
              </span>
            </header>
            <MoneyContext value={money}>
              <TableTerms client={client} table={table} />
            </MoneyContext>
            {children(table)}
          </section>
        );
      })}
    </div>
  );
}

/** The lobby for someone who has not signed in, below the form that does it. */
export function TablesOnShow(): JSX.Element {
  const [client] = useState(() => connect());
  const tables = useLoaded('tables', () => listTables(client));
  const toForm = (): void => document.querySelector('input')?.focus();
  return (
    <WhenLoaded loaded={tables}>
      {(all) => (
        <TableChoices client={client} tables={all}>
          {() => (
            <div class="row">
              <button onClick={toForm}>{t('lobby.signUp')}</button>
            </div>
          )}
        </TableChoices>
      )}
    </WhenLoaded>
  );
}

function OwnStanding({ client }: { client: BlackjackClient }): JSX.Element {
  return <Standing client={client} {...useFreshPlayer(client)} />;
}

export function LobbyPage({ visitor }: { visitor: Visitor }): JSX.Element {
  const { client, player, ownKey } = visitor;
  const tables = useLoaded('tables', () => listTables(client));
  const [note] = useState(takeNote);
  return (
    <div class="stack">
      <div class="row spread">
        <h1>{t('lobby.title')}</h1>
        {player && <OwnStanding client={client} />}
      </div>
      {player && (
        <div class="row more-pages">
          <a href="#/tournaments">{t('tournament.title')}</a>
          <a href="#/skill">{t('skill.title')}</a>
          {player.sandbox && <a href="#/trainer">{t('trainer.title')}</a>}
        </div>
      )}
      {note && (
        <div class="panel" role="status">
          {note}
        </div>
      )}
      <WhenLoaded loaded={tables}>
        {(all) => (
          <>
            {(player || ownKey?.scopes.includes('read')) && <OpenGames visitor={visitor} tables={all} />}
            {player && <RunningTournaments client={client} />}
            <TableChoices client={client} tables={all} sandbox={player?.sandbox}>
              {(table) => player && <Entrances client={client} table={table} />}
            </TableChoices>
          </>
        )}
      </WhenLoaded>
    </div>
  );
}
