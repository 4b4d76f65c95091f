import type { Rules } from '../../engine/rules.js';
import type { Chart } from '../chart.js';
import type { CountedPlay } from '../counting/counted-play.js';
import type { Tags } from '../counting/systems.js';

/** The bets, in units, for one true count after another. The ends are for any beyond them, and 0 sits out. */
export type Ramp = readonly number[];

export interface Counting {
  tags: Tags;
  ramp: Ramp;
  /** The true count of the ramp's first bet: 0 if left out. */
  rampFrom?: number;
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

export type Betting = Pick<Counting, 'ramp' | 'rampFrom'>;

export const FLAT_BETS: Betting = { ramp: [1] };

export function betAt({ ramp, rampFrom = 0 }: Betting, trueCount: number): number {
  return ramp[Math.min(Math.max(trueCount - rampFrom, 0), ramp.length - 1)];
}
