import type { Tournament, TournamentStanding, TournamentStandings } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Visitor } from '../account/visitor.js';
import { WhenLoaded } from '../shell/notice.js';
import { useRefreshed } from '../shell/use-loaded.js';
import { t } from '../words/language.js';
import { Money } from '../words/money.js';
import { numberText } from '../words/numbers.js';
import { getStandings, REFRESH_MS } from './requests.js';

const PAGE_SIZE = 20;

/** An own row from another page goes at the end of this one that it lies beyond. */
function withOwnRow({ data, player }: TournamentStandings, isFirstPage: boolean): TournamentStanding[] {
  if (!player || data.some(({ playerId }) => playerId === player.playerId)) return data;
  return !isFirstPage && player.rank <= data[0]?.rank ? [player, ...data] : [...data, player];
}

interface StandingsProps {
  tournament: Tournament;
  /** Where a player's name leads, if anywhere. */
  linkTo?: (playerId: string) => string;
}

function Rows({ tournament, linkTo, rows }: StandingsProps & { rows: TournamentStanding[] }): JSX.Element {
  const isPaid = rows[0].prize !== null;
  const [money, tournamentChips] = [new Money(tournament), new Money()];
  return (
    <table class="standings">
      <thead>
        <tr>
          <th>{t('tournament.place')}</th>
          <th>{t('tournament.player')}</th>
          <th>{t('tournament.chips')}</th>
          <th>{t(isPaid ? 'tournament.prize' : 'tournament.roundsLeft')}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ rank, playerId, name, chips, roundsLeft, prize }) => {
          const isOwn = playerId === tournament.entry?.playerId;
          const shown = isOwn ? t('tournament.you', { name }) : name || t('tournament.erased');
          return (
            <tr key={playerId} aria-current={isOwn || undefined}>
              <td>{numberText(rank)}</td>
              <td>{linkTo ? <a href={linkTo(playerId)}>{shown}</a> : shown}</td>
              <td>{tournamentChips.text(chips)}</td>
              <td>{isPaid ? (prize ? money.text(prize) : '–') : numberText(roundsLeft)}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

export function Standings({
  visitor,
  tournament,
  linkTo,
}: StandingsProps & { visitor: Visitor }): JSX.Element {
  const { id, status, entry, entrants } = tournament;
  // Those that led to this page, the latest first.
  const [cursors, setCursors] = useState<string[]>([]);
  const loaded = useRefreshed(`${status} ${entry?.sessionId} ${cursors[0]}`, REFRESH_MS, () =>
    getStandings(visitor, id, { limit: PAGE_SIZE, cursor: cursors[0] }),
  );
  const { player: own, nextCursor } = loaded.value ?? {};
  const isFirstPage = cursors.length === 0;
  return (
    <section class="panel" aria-labelledby="standings">
      <h2 id="standings">{t('tournament.standings')}</h2>
      {own && status === 'running' && <p>{t('tournament.ownRank', { rank: own.rank, entrants })}</p>}
      <WhenLoaded loaded={loaded}>
        {(page) => {
          const rows = withOwnRow(page, isFirstPage);
          if (rows.length > 0) return <Rows tournament={tournament} linkTo={linkTo} rows={rows} />;
          return isFirstPage && <p class="quiet">{t('tournament.noEntrants')}</p>;
        }}
      </WhenLoaded>
      {(nextCursor || entrants > PAGE_SIZE) && (
        <div class="row spread">
          <button aria-disabled={isFirstPage} onClick={() => setCursors(cursors.slice(1))}>
            {t('tournament.higher')}
          </button>
          <button
            aria-disabled={!nextCursor}
            onClick={() => nextCursor && setCursors([nextCursor, ...cursors])}
          >
            {t('tournament.lower')}
          </button>
        </div>
      )}
    </section>
  );
}
