import { OUTCOMES } from '../../engine/hand.js';
import type { Seat } from '../../engine/seat.js';

/** The least bet that every table pays in whole chips. Every round is dealt at it, and a ramp only weighs the sums. */
export const BET = 10;

/** Whole numbers, so that they add up the same in any order. */
export interface Sums {
  rounds: number;
  wagered: number;
  net: number;
  netSquared: number;
}

export interface Tally {
  /** By the true count before the deal, with gaps: 0, -1, 1, -2 and so on. Without a count, all rounds are at 0. */
  byTrueCount: (Sums & { trueCount: number })[];
  /** The hands that had a stake, in the order of `OUTCOMES`. */
  outcomes: number[];
}

export function emptyTally(): Tally {
  return { byTrueCount: [], outcomes: OUTCOMES.map(() => 0) };
}

export function sumsAt({ byTrueCount }: Tally, trueCount: number): Sums {
  const place = (trueCount << 1) ^ (trueCount >> 31);
  return (byTrueCount[place] ??= { trueCount, rounds: 0, wagered: 0, net: 0, netSquared: 0 });
}

/** No simulated player makes a side bet. */
export function countRound(sums: Sums, { hands, insurance, insurancePayout }: Seat): void {
  let wagered = insurance;
  let payout = insurancePayout;
  for (let index = 0; index < hands.length; index++) {
    wagered += hands[index].bet;
    payout += hands[index].payout;
  }
  const net = payout - wagered;
  sums.rounds++;
  sums.wagered += wagered;
  sums.net += net;
  sums.netSquared += net * net;
}

export function countOutcomes({ outcomes }: Tally, { hands }: Seat): void {
  for (let index = 0; index < hands.length; index++) outcomes[OUTCOMES.indexOf(hands[index].outcome!)]++;
}

export function addTo(total: Tally, { byTrueCount, outcomes }: Tally): Tally {
  for (const { trueCount, rounds, wagered, net, netSquared } of Object.values(byTrueCount)) {
    const sums = sumsAt(total, trueCount);
    sums.rounds += rounds;
    sums.wagered += wagered;
    sums.net += net;
    sums.netSquared += netSquared;
  }
  outcomes.forEach((count, index) => (total.outcomes[index] += count));
  return total;
}
