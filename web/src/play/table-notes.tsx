import type { BlackjackClient, Session, Table } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { TableTerms } from '../lobby/table-terms.js';
import { Facts } from '../shell/facts.js';

interface TableNotesProps {
  client: BlackjackClient;
  table: Table;
  session: Session;
  shortcuts: boolean;
  onShortcuts: (enabled: boolean) => void;
  /** The cards typed for the next deal, where the player may choose them. */
  chosenCards: string | null;
  onChosenCards: (typed: string) => void;
}

export function TableNotes(props: TableNotesProps): JSX.Element {
  const { client, table, session, shortcuts, onShortcuts, chosenCards, onChosenCards } = props;
  const { shoe, round } = session;
  return (
    <div class="columns table-notes">
      <section class="panel">
        <h2>Rules</h2>
        <TableTerms client={client} table={table} />
      </section>
      <section class="panel">
        <h2>Fair play</h2>
        <Facts facts={[[`Seal of shoe ${shoe.number}`, <code>{shoe.serverSeedHash}</code>]]} />
        <p class="row">
          {round?.phase === 'settled' && (
            <a href={`#/history/${round.id}`}>Replay and verify the last round</a>
          )}
          <a href={`#/history?sessionId=${session.id}`}>All rounds of this game</a>
        </p>
        {chosenCards !== null && (
          <label>
            Practice cards for the next deal, in dealing order
            <input
              type="text"
              placeholder="8S 6D 8H TC"
              autocomplete="off"
              value={chosenCards}
              onInput={(event) => onChosenCards(event.currentTarget.value)}
            />
          </label>
        )}
        <label class="tick">
          <input type="checkbox" checked={shortcuts} onChange={() => onShortcuts(!shortcuts)} />
          Single-key shortcuts
        </label>
      </section>
    </div>
  );
}
