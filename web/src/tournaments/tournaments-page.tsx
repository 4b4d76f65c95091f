import type { BlackjackClient, Tournament } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { WhenLoaded } from '../shell/notice.js';
import { useRefreshed } from '../shell/use-loaded.js';
import { t } from '../words/language.js';
import { listTournaments } from './requests.js';
import { isOpen, stageOf } from './stage.js';
import { TournamentCards } from './tournament-cards.js';

const REFRESH_MS = 15_000;
const SHELVES = ['running', 'scheduled', 'past'] as const;

const shelfOf = (tournament: Tournament): string => (isOpen(tournament) ? stageOf(tournament) : 'past');

function Shelves({ all }: { all: Tournament[] }): JSX.Element {
  if (all.length === 0) return <p class="panel">{t('tournament.none')}</p>;
  return (
    <>
      {SHELVES.map((shelf) => {
        const tournaments = all.filter((tournament) => shelfOf(tournament) === shelf);
        return (
          tournaments.length > 0 && (
            <section key={shelf} class="panel" aria-labelledby={shelf}>
              <h2 id={shelf}>{t(`tournament.${shelf}`)}</h2>
              <TournamentCards tournaments={tournaments} />
            </section>
          )
        );
      })}
    </>
  );
}

export function TournamentsPage({ client }: { client: BlackjackClient }): JSX.Element {
  const loaded = useRefreshed('tournaments', REFRESH_MS, () => listTournaments(client));
  return (
    <div class="stack tournaments">
      <h1>{t('tournament.title')}</h1>
      <p class="quiet">{t('tournament.about')}</p>
      <WhenLoaded loaded={loaded}>{(all) => <Shelves all={all} />}</WhenLoaded>
    </div>
  );
}
