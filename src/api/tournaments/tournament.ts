import { type Chips, chipsOf } from '../../core/books/chips.js';
import { poolOf, type TournamentTerms } from '../../core/books/tournament.js';
import type { Viewer } from '../../core/play/visibility.js';
import { notFound } from '../../core/problems/problem.js';
import type { EntryDto, TournamentDto, TournamentStatus } from './tournaments.dto.js';

/** See the model of this name in schema.prisma. */
export interface Tournament {
  id: string;
  terms: TournamentTerms;
  createdAt: string;
  entrants: number;
  hasBets: boolean;
  closedAt: number | null;
  cancelled: boolean;
  paid: number;
  settled: boolean;
}

/** Whether its unplayed rounds have been charged for. */
export const hasEnded = ({ closedAt, cancelled }: Tournament): boolean => closedAt !== null && !cancelled;

export function statusOf({ terms, cancelled, settled }: Tournament, now: number): TournamentStatus {
  if (cancelled) return 'cancelled';
  if (settled) return 'finished';
  return now < Date.parse(terms.startsAt) ? 'scheduled' : 'running';
}

export const takes = (
  terms: TournamentTerms,
  { chips, brand }: { chips: Chips; brand: string | null },
): boolean => chipsOf(terms) === chips && (terms.brand === null || terms.brand === brand);

/** Refuses a player whom its terms leave out, as if it did not exist. */
export function meantFor(viewer: Viewer, tournament: Tournament | null): Tournament {
  if (!tournament) throw notFound('tournament');
  const { terms } = tournament;
  if (viewer.role === 'player' && !(takes(terms, viewer) && (terms.invited?.includes(viewer.id) ?? true)))
    throw notFound('tournament');
  return tournament;
}

export function present(tournament: Tournament, now: number, entry: EntryDto | null = null): TournamentDto {
  const { id, terms, entrants, hasBets, createdAt } = tournament;
  const status = statusOf(tournament, now);
  return { id, status, ...terms, entrants, hasBets, pool: poolOf(terms, entrants), createdAt, entry };
}
