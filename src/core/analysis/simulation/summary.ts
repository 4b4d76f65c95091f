import { type Outcome, OUTCOMES } from '../../engine/hand.js';
import { offersEvenMoney, paysBonuses } from '../../engine/rules.js';
import { variantOf } from '../../engine/variants/index.js';
import { sumOver } from '../sum-over.js';
import { insuresFrom } from './index-player.js';
import { betAt, type Betting, FLAT_BETS, type Simulation } from './simulation.js';
import { BET, type Sums, type Tally } from './tally.js';

/** Standard errors to either side for 95% confidence. */
export const Z_95 = 1.959964;

/** The rounds that began at one true count. */
export interface CountSummary {
  trueCount: number;
  rounds: number;
  share: number;
  /** In units. */
  bet: number;
  /** As a share of the bet. Where that is 0, what a bet would have returned. */
  playerReturn: number;
  standardError: number;
}

/** Money is in the ramp's units, and rounds that were sat out count as rounds. */
export interface CountingSummary {
  winPerRound: number;
  standardError: number;
  /** Of one round's net win. */
  standardDeviation: number;
  averageBet: number;
  /** 10⁶ × (win ÷ deviation)², or 0 for a losing game. */
  score: number;
  /** The rounds after which the expected win is one standard deviation. Null for a losing game. */
  n0: number | null;
  /** The chance of ever losing the bankroll, if the bets are never resized. Null without one. */
  riskOfRuin: number | null;
  /** Every count that arose, lowest first. */
  byTrueCount: CountSummary[];
}

/** Money is in original bets: both where a seat makes two, and the average one under a ramp. */
export interface Summary {
  rounds: number;
  /** Those that had a stake. */
  hands: number;
  /** The mean net win of a round: negative favours the house. */
  playerReturn: number;
  standardError: number;
  /** Of `playerReturn`, at 95%. */
  confidenceInterval: [number, number];
  /** Of one round's net win. */
  variance: number;
  /** The mean staked in a round, with doubles, splits and insurance. */
  averageWager: number;
  /** The share of hands with each outcome, but for those that cannot arise. */
  outcomes: Partial<Record<Outcome, number>>;
  counting?: CountingSummary;
}

type Played = Omit<Simulation, 'rounds' | 'seed' | 'fairShuffle'>;
type Row = Sums & { trueCount: number; bet: number };

/** No rule makes a player take even money, so that outcome depends on the strategy too. */
function takesEvenMoney({ rules, chart, ownChart = chart, counting }: Played): boolean {
  if (ownChart.takeEvenMoney) return offersEvenMoney(rules);
  return !rules.insurance && counting !== undefined && insuresFrom(rules, counting) !== null;
}

function canArise(outcome: Outcome, played: Played): boolean {
  const { rules } = played;
  switch (outcome) {
    case 'surrender':
      return rules.surrender !== 'none';
    case 'even-money':
      return takesEvenMoney(played);
    case 'charlie':
      return rules.charlieCards > 0;
    case 'bonus':
      return paysBonuses(rules);
    case 'rescue':
      return variantOf(rules).playsOnAfterDouble && rules.doubleOn !== 'none';
    default:
      return true;
  }
}

/** Lowest count first. */
function rowsOf({ byTrueCount }: Tally, betting: Betting): Row[] {
  return Object.values(byTrueCount)
    .sort((a, b) => a.trueCount - b.trueCount)
    .map((sums) => ({ ...sums, bet: betAt(betting, sums.trueCount) }));
}

/** Of a round's net win, in units of so many chips. */
function momentsOf(
  { rounds, net, netSquared }: Sums,
  unit: number,
): { mean: number; variance: number; standardError: number } {
  const variance = Math.max(netSquared - (net * net) / rounds, 0) / unit ** 2 / Math.max(rounds - 1, 1);
  return { mean: net / unit / rounds, variance, standardError: Math.sqrt(variance / rounds) };
}

function countingSummary(rows: Row[], total: Sums, unit: number, bankroll?: number): CountingSummary {
  const { mean: win, variance, standardError } = momentsOf(total, unit);
  const n0 = win > 0 && variance > 0 ? variance / win ** 2 : null;
  const riskOfRuin = (units: number): number => (n0 ? Math.exp((-2 * win * units) / variance) : 1);
  return {
    winPerRound: win,
    standardError,
    standardDeviation: Math.sqrt(variance),
    averageBet: averageBetOf(rows),
    score: n0 ? 1e6 / n0 : 0,
    n0,
    riskOfRuin: bankroll === undefined ? null : riskOfRuin(bankroll),
    byTrueCount: rows.map((row) => {
      const { trueCount, rounds, bet } = row;
      const { mean, standardError } = momentsOf(row, unit);
      return { trueCount, rounds, share: rounds / total.rounds, bet, playerReturn: mean, standardError };
    }),
  };
}

function averageBetOf(rows: Row[]): number {
  return sumOver(rows, ({ bet, rounds }) => bet * rounds) / sumOver(rows, ({ rounds }) => rounds);
}

export function summarise(tally: Tally, played: Played): Summary {
  const { rules, counting } = played;
  const rows = rowsOf(tally, counting ?? FLAT_BETS);
  const total: Sums = {
    rounds: sumOver(rows, ({ rounds }) => rounds),
    wagered: sumOver(rows, ({ bet, wagered }) => bet * wagered),
    net: sumOver(rows, ({ bet, net }) => bet * net),
    netSquared: sumOver(rows, ({ bet, netSquared }) => bet * bet * netSquared),
  };
  const unit = BET * variantOf(rules).startingHands;
  // A short run may sit out every round. Its sums are then 0, whatever they are divided by.
  const averageBet = unit * (averageBetOf(rows) || 1);
  const { mean, variance, standardError } = momentsOf(total, averageBet);
  const hands = tally.outcomes.reduce((sum, count) => sum + count);
  const shares = OUTCOMES.map((outcome, index) => [outcome, tally.outcomes[index] / (hands || 1)] as const);
  return {
    rounds: total.rounds,
    hands,
    playerReturn: mean,
    standardError,
    confidenceInterval: [mean - Z_95 * standardError, mean + Z_95 * standardError],
    variance,
    averageWager: total.wagered / averageBet / total.rounds,
    outcomes: Object.fromEntries(shares.filter(([outcome, share]) => share > 0 || canArise(outcome, played))),
    ...(counting && { counting: countingSummary(rows, total, unit, counting.bankroll) }),
  };
}
