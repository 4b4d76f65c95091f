import { type Bet, listSideBets } from './seat.js';
import type { SideBetType } from './side-bets.js';

export interface Limits {
  minBet: number;
  maxBet: number;
  betStep: number;
  seats: number;
  sideBets: SideBetType[];
  maxSideBet: number;
}

/** Why a table cannot take a bet, or null if it can. */
export function whyOutOfLimits(limits: Limits, { seat, amount, sideBets = {} }: Bet): string | null {
  const { minBet, maxBet, betStep, maxSideBet } = limits;
  if (seat < 1 || seat > limits.seats) return `the table has seats 1 to ${limits.seats}, and no seat ${seat}`;
  if (amount < minBet || amount > maxBet || amount % betStep !== 0) {
    return `a bet is a multiple of ${betStep} from ${minBet} to ${maxBet}, not ${amount}`;
  }
  for (const sideBet of listSideBets(sideBets)) {
    if (!limits.sideBets.includes(sideBet.type)) return `the table does not offer ${sideBet.type}`;
    if (sideBet.amount < betStep || sideBet.amount > maxSideBet || sideBet.amount % betStep !== 0) {
      return `a side bet is a multiple of ${betStep} up to ${maxSideBet}, not ${sideBet.amount}`;
    }
  }
  return null;
}
