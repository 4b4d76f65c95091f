import './tournaments.css';
import type { Table, Tournament } from 'blackjack-service/client';
import type { JSX } from 'preact';
import type { Visitor } from '../account/visitor.js';
import { WhenLoaded } from '../shell/notice.js';
import { getTable, unlessMissing } from '../shell/service.js';
import { useLoaded, useRefreshed } from '../shell/use-loaded.js';
import { t } from '../words/language.js';
import { localTime } from '../words/numbers.js';
import { EntryOffer } from './entry-offer.js';
import { OwnEntry } from './own-entry.js';
import { Prizes } from './prizes.js';
import { getTournament, REFRESH_MS } from './requests.js';
import { isOpen, stageOf } from './stage.js';
import { Standings } from './standings.js';
import { Terms } from './terms.js';

interface DetailsProps {
  visitor: Visitor;
  tournament: Tournament;
  reload: () => void;
}

function Details({ visitor, tournament, table, reload }: DetailsProps & { table: Table }): JSX.Element {
  const { client, player } = visitor;
  const { entry, startsAt, endsAt } = tournament;
  const stage = stageOf(tournament);
  // They come first for a player who has yet to agree to them.
  const terms = <Terms client={client} tournament={tournament} table={table} />;
  return (
    <>
      <section class="panel">
        <h1>{tournament.name}</h1>
        <p class="quiet">
          {t('tournament.stage', { stage, start: localTime(startsAt), end: localTime(endsAt) })}
        </p>
        {entry && <OwnEntry visitor={visitor} tournament={tournament} entry={entry} table={table} />}
        {!entry && player && isOpen(tournament) && (
          <EntryOffer client={client} tournament={tournament} reload={reload} />
        )}
      </section>
      <div class="columns">
        {!entry && terms}
        {stage !== 'cancelled' && (
          <div class="stack">
            <Standings visitor={visitor} tournament={tournament} />
            <Prizes tournament={tournament} />
          </div>
        )}
        {entry && terms}
      </div>
    </>
  );
}

function WithTable(props: DetailsProps): JSX.Element {
  const { tableId } = props.tournament;
  const loaded = useLoaded(tableId, () => getTable(props.visitor.client, tableId));
  return <WhenLoaded loaded={loaded}>{(table) => <Details {...props} table={table} />}</WhenLoaded>;
}

export function TournamentPage({ visitor, id }: { visitor: Visitor; id: string }): JSX.Element {
  const loaded = useRefreshed(id, REFRESH_MS, () => getTournament(visitor.client, id).catch(unlessMissing));
  return (
    <div class="stack tournaments">
      <a href="#/tournaments">{t('tournament.all')}</a>
      <WhenLoaded loaded={loaded}>
        {(tournament) =>
          tournament ? (
            <WithTable visitor={visitor} tournament={tournament} reload={loaded.reload} />
          ) : (
            <div class="panel">
              <h1>{t('tournament.missingTitle')}</h1>
              <p>{t('tournament.missing')}</p>
            </div>
          )
        }
      </WhenLoaded>
    </div>
  );
}
