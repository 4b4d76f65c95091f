// A new database gets these with no entry in the journal. Every release has made them alike, which a test holds.
import { PRESETS } from '../../engine/presets.js';
import type { TableTerms } from '../receipt.js';

export interface CreatedTable extends TableTerms {
  /** 0.2.0 had none of these three. */
  currency?: string | null;
  brand?: string | null;
  live?: boolean;
}

const WITH_SIDE_BETS = ['las-vegas', 'atlantic-city', 'european'];
const NOT_LIVE = ['las-vegas', 'atlantic-city', 'single-deck'];

export function builtInTable(id: string): CreatedTable | undefined {
  if (!Object.hasOwn(PRESETS, id)) return undefined;
  return {
    id,
    rules: PRESETS[id].rules,
    minBet: 100,
    maxBet: 50_000,
    betStep: 10,
    seats: 7,
    sideBets: WITH_SIDE_BETS.includes(id) ? ['perfectPairs', 'twentyOnePlusThree', 'luckyLucky'] : [],
    maxSideBet: 5000,
    live: !NOT_LIVE.includes(id),
  };
}
