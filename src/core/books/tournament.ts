import type { ChipsFields } from './chips.js';

/** What a tournament moves in its entrants' ledgers. Its own chips are in no ledger: they follow from its rounds. */
export const TOURNAMENT_ENTRY_TYPES = ['entry-fee', 'prize', 'refund'] as const;

export const isTournamentEntry = ({ type }: { type: string }): boolean =>
  (TOURNAMENT_ENTRY_TYPES as readonly string[]).includes(type);

/** The `reference` of those entries, and what a wallet calls the round. */
export const referenceOf = (tournamentId: string): string => `tournament:${tournamentId}`;

/** The reverse, or null for any other text. */
export const tournamentNamedBy = (reference: string | null | undefined): string | null =>
  /^tournament:(.+)$/.exec(reference ?? '')?.[1] ?? null;

/** They never change. The journal has them as the `details` of `tournament-created`, whose subject is the tournament. */
export interface TournamentTerms extends ChipsFields {
  name: string;
  tableId: string;
  brand: string | null;
  startsAt: string;
  endsAt: string;
  rounds: number;
  startingChips: number;
  entryFee: number;
  addedPrize: number;
  prizePercents: number[];
  maxEntrants: number | null;
  invited: string[] | null;
}

/** The `details` of `tournament-entered`, whose subject is the player. The journal has entries in their order. */
export interface Entered {
  tournamentId: string;
  sessionId: string;
}

export interface Score {
  chips: number;
  roundsLeft: number;
}

/** A line of the result. Each `tournament-paid` has the next few, as `details.places`. */
export interface Place extends Score {
  rank: number;
  playerId: string;
  prize: number;
}

/** What an entrant ends with if it plays no more. */
export const finalChips = ({ chips, roundsLeft }: Score, minBet: number): number =>
  Math.max(0, chips - roundsLeft * minBet);

export const poolOf = (
  { entryFee, addedPrize }: Pick<TournamentTerms, 'entryFee' | 'addedPrize'>,
  entrants: number,
): number => entryFee * entrants + addedPrize;
