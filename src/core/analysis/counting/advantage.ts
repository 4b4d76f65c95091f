import { sumOver } from '../sum-over.js';
import { type Band, BetBands } from './bet-bands.js';
import { BetSums, standardised } from './bet-sums.js';
import type { Wager } from './shoe-watch.js';

/** Standard deviations. Chance reaches this once in 30,000 tries. */
export const LEAST_SCORE = 4;
/** Losses go with small cards, so betting by results follows the count a little, and in the end significantly. */
export const LEAST_CORRELATION = 0.3;
/** What half a point of a true count is worth. */
export const LEAST_SHOE_GAIN = 0.0025;

export const BANDS_IN_A_WHOLE = 200;
/** On each side of 0. The outermost take in all beyond. */
export const BANDS_A_SIDE = 10;

/** On each side of 0. It takes in all beyond. */
export const FARTHEST_COUNT = 10;

export interface WorthBand extends Band {
  worth: number;
}

export interface CountBand extends Band {
  trueCount: number;
}

export interface Advantage {
  rounds: number;
  betCorrelation: number;
  betScore: number;
  shoeGain: number;
  shoeScore: number;
  expectedNet: number;
  flagged: boolean;
}

/**
 * Whether one player bets with the count. Each table is judged apart and weighs as its rounds, so neither its limits
 * nor its edge count. One where the bet never changed says nothing of bet sizes, and so cannot hide another.
 */
export class AdvantageTally {
  private readonly tables = new Map<string, BetSums>();
  private readonly worths = new BetBands(-BANDS_A_SIDE, BANDS_A_SIDE - 1);
  private readonly counts = new BetBands(-FARTHEST_COUNT, FARTHEST_COUNT);
  private expectedNet = 0;

  add(tableId: string, wager: Wager): void {
    const sums = this.tables.get(tableId) ?? new BetSums();
    this.tables.set(tableId, sums);
    sums.add(wager);
    this.expectedNet += wager.bet * wager.worth;
    this.worths.add(Math.floor(wager.worth * BANDS_IN_A_WHOLE), wager.bet);
    this.counts.add(wager.trueCount, wager.bet);
  }

  verdict(): Advantage {
    const all = [...this.tables.values()];
    const rounds = sumOver(all, (table) => table.rounds);
    const gains = sumOver(all, (table) => table.rounds * table.meanGain);
    const shoeGain = gains / Math.max(rounds, 1);
    const shoeScore = standardised(
      gains,
      sumOver(all, (table) => table.gainVariance),
    );

    const varied = all.filter((table) => table.varies);
    const variedRounds = sumOver(varied, (table) => table.rounds);
    const pooled = (score: 'levelScore' | 'stepScore'): number =>
      standardised(
        sumOver(varied, (table) => Math.sqrt(table.rounds) * table[score]),
        variedRounds,
      );
    const betCorrelation = sumOver(varied, (table) => (table.rounds / variedRounds) * table.correlation);
    const betScore = Math.max(pooled('levelScore'), pooled('stepScore'));

    const flagged =
      (betCorrelation >= LEAST_CORRELATION && betScore >= LEAST_SCORE) ||
      (shoeGain >= LEAST_SHOE_GAIN && shoeScore >= LEAST_SCORE);
    return { rounds, betCorrelation, betScore, shoeGain, shoeScore, expectedNet: this.expectedNet, flagged };
  }

  /** The worst shoes first. */
  byWorth(): WorthBand[] {
    return this.worths.inOrder().map(([place, band]) => ({ worth: place / BANDS_IN_A_WHOLE, ...band }));
  }

  byTrueCount(): CountBand[] {
    return this.counts.inOrder().map(([trueCount, band]) => ({ trueCount, ...band }));
  }
}
