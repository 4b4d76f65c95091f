import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Visitor } from '../account/visitor.js';
import { useRefreshed } from '../shell/use-loaded.js';
import { t } from '../words/language.js';
import { getStandings, REFRESH_MS } from './requests.js';

interface RankLinkProps {
  visitor: Visitor;
  tournamentId: string;
  /** True while cards are being dealt, when a new rank would give the result away. */
  frozen: boolean;
}

/** For the table: the player's rank, which leads to the standings. */
export function RankLink({ visitor, tournamentId, frozen }: RankLinkProps): JSX.Element {
  const { value, reload } = useRefreshed(tournamentId, REFRESH_MS, () =>
    getStandings(visitor, tournamentId, { limit: 1 }),
  );
  const rank = useRef<number>(undefined);
  if (!frozen && value) rank.current = value.player?.rank;
  useEffect(() => {
    if (!frozen && value) reload();
  }, [frozen]);
  return (
    <a href={`#/tournaments/${tournamentId}`}>
      {rank.current ? t('tournament.rankLink', { rank: rank.current }) : t('tournament.standings')}
    </a>
  );
}
