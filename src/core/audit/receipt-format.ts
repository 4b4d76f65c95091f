import type { Limits } from '../engine/limits.js';
import type { RoundRecord, RoundTerms } from '../engine/record.js';
import type { Rules } from '../engine/rules.js';

/** The rules that every receipt has, in sorted order. */
export const FIRST_RULES = [
  'blackjackPays',
  'blackjackTie',
  'dealerHitsSoft17',
  'decks',
  'doubleAfterSplit',
  'doubleAnyCards',
  'doubleOn',
  'evenMoney',
  'hitSplitAces',
  'holeCard',
  'insurance',
  'maxHands',
  'penetrationPercent',
  'resplitAces',
  'splitBy',
  'surrender',
  'surrenderAfterHit',
  'tieReturns',
] as const;

export type FirstRule = (typeof FIRST_RULES)[number];
export type FirstTerm =
  'betStep' | 'id' | 'maxBet' | 'maxSideBet' | 'minBet' | 'rules' | 'seats' | 'sideBets';

/** What a round needs to know of its table to stand alone. */
export interface TableTerms extends Limits {
  id: string;
  /** A line in format 1 has only the rules of that format. */
  rules: Pick<Rules, FirstRule> & Partial<Rules>;
}

/** A receipt: a line of the NDJSON export. */
export interface ExportedRound extends RoundRecord {
  table: TableTerms & Partial<RoundTerms>;
}

/** A way to hash a round, which covers the rules `Rule` and the table's terms `Term`. */
export interface ReceiptFormat<Rule extends keyof Rules, Term extends keyof TableTerms> {
  covered(round: ExportedRound): object;
  /**
   * The one value that each other rule and term may have: the one that means "as before it existed". A new rule
   * does not compile until it is here, and a table that sets it otherwise needs a new format.
   */
  assumes: Omit<TableTerms, Term> & { rules: Omit<Rules, Rule> };
  /** Values that its rules gained later, which a verifier of its time could not replay. Each needs a new format too. */
  predates: Partial<Rules>;
}
