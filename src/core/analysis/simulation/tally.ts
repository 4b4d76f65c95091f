import { type Outcome, OUTCOMES } from '../../engine/hand.js';
import { paysBonuses, type Rules } from '../../engine/rules.js';
import type { Seat } from '../../engine/seat.js';
import { variantOf } from '../../engine/variants/index.js';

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

/** Money is in units of the original bet, or of both where a seat makes two. */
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
  /** The share of hands with each outcome, but for those of other games. */
  outcomes: Partial<Record<Outcome, number>>;
}

export function emptyTally(): Tally {
  return { rounds: 0, wagered: 0, net: 0, netSquared: 0, outcomes: OUTCOMES.map(() => 0) };
}

/** Only hands hold stakes, since a chart never insures or makes a side bet. */
export function countRound(tally: Tally, { hands }: Seat): void {
  let net = 0;
  for (let index = 0; index < hands.length; index++) {
    const { bet, payout, outcome } = hands[index];
    net += payout - bet;
    tally.wagered += bet;
    tally.outcomes[OUTCOMES.indexOf(outcome!)]++;
  }
  tally.rounds++;
  tally.net += net;
  tally.netSquared += net * net;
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

function belongsTo(rules: Rules, outcome: Outcome): boolean {
  if (outcome === 'charlie') return rules.charlieCards > 0;
  if (outcome === 'bonus') return paysBonuses(rules);
  return outcome !== 'rescue' || variantOf(rules).playsOnAfterDouble;
}

export function summarise({ rounds, wagered, net, netSquared, outcomes }: Tally, rules: Rules): Summary {
  const bets = BET * variantOf(rules).startingHands;
  const hands = outcomes.reduce((sum, count) => sum + count);
  const playerReturn = net / bets / rounds;
  const variance = (netSquared - (net * net) / rounds) / bets ** 2 / Math.max(rounds - 1, 1);
  const standardError = Math.sqrt(variance / rounds);
  const shares = OUTCOMES.map((outcome, index) => [outcome, outcomes[index] / hands] as const);
  return {
    rounds,
    hands,
    playerReturn,
    standardError,
    confidenceInterval: [playerReturn - Z_95 * standardError, playerReturn + Z_95 * standardError],
    variance,
    averageWager: wagered / bets / rounds,
    outcomes: Object.fromEntries(shares.filter(([outcome]) => belongsTo(rules, outcome))),
  };
}
