import type { Rules } from '../../engine/rules.js';
import type { SideBetType } from '../../engine/side-bets.js';

/** What a table lets a program do. */
export interface Terms {
  rules: Rules;
  seats: number;
  minBet: number;
  maxBet: number;
  sideBets: readonly SideBetType[];
  maxSideBet: number;
}

/** Nothing but the terms, so that like tables share an answer, and with limits that can really be bet. */
export function termsOf(table: Terms & { betStep: number }): Terms {
  const { rules, seats, minBet, maxBet, sideBets, maxSideBet, betStep } = table;
  const inSteps = (limit: number): number => limit - (limit % betStep);
  return { rules, seats, minBet, maxBet: inSteps(maxBet), sideBets, maxSideBet: inSteps(maxSideBet) };
}
