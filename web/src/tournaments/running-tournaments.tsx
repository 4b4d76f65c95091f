import type { BlackjackClient } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useRefreshed } from '../shell/use-loaded.js';
import { t } from '../words/language.js';
import { listTournaments } from './requests.js';
import { TournamentCards } from './tournament-cards.js';

const REFRESH_MS = 30_000;
const MOST_SHOWN = 6;

/** For the lobby. The player's own come first. */
export function RunningTournaments({ client }: { client: BlackjackClient }): JSX.Element | null {
  const { value: running } = useRefreshed('running', REFRESH_MS, () => listTournaments(client, 'running'));
  if (!running?.length) return null;
  const shown = running.toSorted((a, b) => Number(!a.entry) - Number(!b.entry)).slice(0, MOST_SHOWN);
  return (
    <section class="panel" aria-labelledby="running-tournaments">
      <h2 id="running-tournaments">{t('tournament.running')}</h2>
      <TournamentCards tournaments={shown} />
      {running.length > shown.length && <a href="#/tournaments">{t('tournament.all')}</a>}
    </section>
  );
}
