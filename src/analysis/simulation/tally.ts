import { type Outcome, OUTCOMES } from '../../engine/hand.js';
import type { Seat } from '../../engine/seat.js';

/** The least bet that every table pays in whole chips. */
export const BET = 10;

/** Standard errors to either side for 95% confidence. */
const Z_95 = 1.959964;

/** Sums of whole numbers, so that tallies add up the same in any order. */
export interface Tally {
  rounds: number;
  wagered: number;
  net: number;
  netSquared: number;
  /** Hands, in the order of `OUTCOMES`. */
  outcomes: number[];
}

/** Money is in units of the original bet. */
export interface Summary {
  rounds: number;
  hands: number;
  /** The mean net win of a round: negative favours the house. */
  playerReturn: number;
  standardError: number;
  /** Of `playerReturn`, at 95%. */
  confidenceInterval: [number, number];
  /** Of one round's net win. */
  variance: number;
  /** The mean staked in a round, doubles and splits included. */
  averageWager: number;
  /** The share of hands with each outcome. */
  outcomes: Record<Outcome, number>;
}

export function emptyTally(): Tally {
  return { rounds: 0, wagered: 0, net: 0, netSquared: 0, outcomes: OUTCOMES.map(() => 0) };
}

export function countRound(tally: Tally, { wagered, payout, hands }: Seat): void {
  const net = payout - wagered;
  tally.rounds++;
  tally.wagered += wagered;
  tally.net += net;
  tally.netSquared += net * net;
  for (const hand of hands) tally.outcomes[OUTCOMES.indexOf(hand.outcome!)]++;
}

export function addTallies(a: Tally, b: Tally): Tally {
  return {
    rounds: a.rounds + b.rounds,
    wagered: a.wagered + b.wagered,
    net: a.net + b.net,
    netSquared: a.netSquared + b.netSquared,
    outcomes: a.outcomes.map((count, index) => count + b.outcomes[index]),
  };
}

export function summarise({ rounds, wagered, net, netSquared, outcomes }: Tally): Summary {
  const hands = outcomes.reduce((sum, count) => sum + count);
  const playerReturn = net / BET / rounds;
  const variance = (netSquared - (net * net) / rounds) / BET ** 2 / Math.max(rounds - 1, 1);
  const standardError = Math.sqrt(variance / rounds);
  const shares = OUTCOMES.map((outcome, index) => [outcome, outcomes[index] / hands]);
  return {
    rounds,
    hands,
    playerReturn,
    standardError,
    confidenceInterval: [playerReturn - Z_95 * standardError, playerReturn + Z_95 * standardError],
    variance,
    averageWager: wagered / BET / rounds,
    outcomes: Object.fromEntries(shares) as Record<Outcome, number>,
  };
}
