import { hasProvenance, type RoundRecord } from './record.js';
import { PAYTABLES, type Paytables } from './side-bets.js';

/**
 * What side bets paid before a round kept its own paytables. Rounds in receipt formats 1 and 2 are paid and verified
 * by these, and stored rounds refer to them by position, so they must never change. Today's are `PAYTABLES`.
 */
export const FIRST_PAYTABLES: Paytables = {
  perfectPairs: { 'same-suit': 25, 'same-colour': 12, mixed: 6 },
  twentyOnePlusThree: { 'suited-trips': 100, 'straight-flush': 40, trips: 30, straight: 10, flush: 5 },
  luckyLucky: {
    'suited-777': 200,
    'suited-678': 100,
    '777': 50,
    '678': 30,
    'suited-21': 15,
    '21': 3,
    '20': 2,
    '19': 2,
  },
};

/** Every set that a release has paid by. Before you edit `PAYTABLES` a second time, copy it into this list. */
export const PUBLISHED_PAYTABLES: Paytables[] = [FIRST_PAYTABLES, PAYTABLES];

export function paytablesOf(round: RoundRecord): Paytables {
  return hasProvenance(round) ? (round.table?.paytables ?? {}) : FIRST_PAYTABLES;
}
