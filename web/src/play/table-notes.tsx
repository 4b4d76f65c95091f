import type { BlackjackClient, Session, Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { TableTerms } from '../lobby/table-terms.js';
import { Facts } from '../shell/facts.js';
import { t } from '../words/language.js';
import { FairPlayReport } from './fair-play.js';
import type { Findings } from './use-fair-play.js';
import type { Setting } from './use-setting.js';

interface TableNotesProps {
  client: BlackjackClient;
  table: Table;
  session: Session;
  /** Null for staff, who do not play. */
  findings: Findings | null;
  shortcuts: Setting;
  coaching: Setting;
  /** The cards typed for the next deal, where the player may choose them. */
  chosenCards: string | null;
  onChosenCards: (typed: string) => void;
}

function Tick({ setting, children }: { setting: Setting; children: string }): JSX.Element {
  return (
    <label class="tick">
      <input type="checkbox" checked={setting.on} onChange={setting.toggle} />
      {children}
    </label>
  );
}

export function TableNotes(props: TableNotesProps): JSX.Element {
  const { client, table, session, findings, shortcuts, coaching, chosenCards, onChosenCards } = props;
  const { shoe, round } = session;
  return (
    <div class="columns table-notes">
      <section class="panel">
        <h2>{t('table.rules')}</h2>
        <TableTerms client={client} table={table} />
      </section>
      <section class="panel">
        <h2>{t('table.fairPlay')}</h2>
        {findings && <FairPlayReport findings={findings} />}
        <Facts facts={[[t('table.seal', { number: shoe.number }), <code>{shoe.serverSeedHash}</code>]]} />
        <p class="row">
          {round?.phase === 'settled' && <a href={`#/history/${round.id}`}>{t('table.replayLast')}</a>}
          <a href={`#/history?sessionId=${session.id}`}>{t('table.allRounds')}</a>
        </p>
      </section>
      {findings && (
        <section class="panel">
          <h2>{t('table.yourPlay')}</h2>
          {chosenCards !== null && (
            <label>
              {t('table.practiceCards')}
              <input
                type="text"
                placeholder="8S 6D 8H KC"
                autocomplete="off"
                value={chosenCards}
                onInput={(event) => onChosenCards(event.currentTarget.value)}
              />
            </label>
          )}
          {session.tournamentId ? (
            <p>{t('table.aboutTournament')}</p>
          ) : (
            <Tick setting={coaching}>{t('table.coachSetting')}</Tick>
          )}
          <Tick setting={shortcuts}>{t('table.shortcutsSetting')}</Tick>
          <a href="#/account">{t('table.setLimits')}</a>
        </section>
      )}
    </div>
  );
}
