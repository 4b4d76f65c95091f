import type { BlackjackClient, Session, Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { TableTerms } from '../lobby/table-terms.js';
import { Facts } from '../shell/facts.js';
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
        <h2>Rules</h2>
        <TableTerms client={client} table={table} />
      </section>
      <section class="panel">
        <h2>Fair play</h2>
        {findings && <FairPlayReport findings={findings} />}
        <Facts facts={[[`Seal of shoe ${shoe.number}`, <code>{shoe.serverSeedHash}</code>]]} />
        <p class="row">
          {round?.phase === 'settled' && (
            <a href={`#/history/${round.id}`}>Replay and verify the last round</a>
          )}
          <a href={`#/history?sessionId=${session.id}`}>All rounds of this game</a>
        </p>
      </section>
      {findings && (
        <section class="panel">
          <h2>Your play</h2>
          {chosenCards !== null && (
            <label>
              Practice cards for the next deal, in dealing order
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
            <p>Tournament chips are not money, and your limits do not apply to them. There are no hints.</p>
          ) : (
            <Tick setting={coaching}>Say what my mistakes cost</Tick>
          )}
          <Tick setting={shortcuts}>Single-key shortcuts</Tick>
          <a href="#/account">Set limits, or take a break</a>
        </section>
      )}
    </div>
  );
}
