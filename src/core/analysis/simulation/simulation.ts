import type { Rules } from '../../engine/rules.js';
import type { Chart } from '../chart.js';
import type { CountedPlay } from '../counting/counted-play.js';
import type { Tags } from '../counting/systems.js';

/** The bets, in units, at true counts of 0 or less, 1, 2 and so on. The last is for any higher, and 0 sits out. */
export type Ramp = readonly number[];

export interface Counting {
  tags: Tags;
  ramp: Ramp;
  /** Without it, the count sizes the bets and nothing more. */
  play?: CountedPlay;
  /** In units. */
  bankroll?: number;
}

/** Plain data, since it is sent to threads. The player has the last seat. */
export interface Simulation {
  rules: Rules;
  /** Basic strategy, which the other seats play. */
  chart: Chart;
  /** What the player plays instead. */
  ownChart?: Chart;
  /** The player's included. One if left out. */
  seats?: number;
  counting?: Counting;
  rounds: number;
  seed: string;
  /** Whether to deal by the service's committed shuffle instead of a fast generator. */
  fairShuffle: boolean;
}

export const FLAT_RAMP: Ramp = [1];

export function betAt(ramp: Ramp, trueCount: number): number {
  return ramp[Math.min(Math.max(trueCount, 0), ramp.length - 1)];
}
