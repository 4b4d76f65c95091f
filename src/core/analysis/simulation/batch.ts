import { Round } from '../../engine/round.js';
import type { Rules } from '../../engine/rules.js';
import { sha256OfText } from '../../engine/sha256.js';
import { Shoe, shoeAt } from '../../engine/shoe.js';
import type { Chart } from '../chart.js';
import { ChartPlayer } from './chart-player.js';
import { FastWords } from './fast-words.js';
import { BET, countRound, emptyTally, type Tally } from './tally.js';

export interface Simulation {
  rules: Rules;
  chart: Chart;
  rounds: number;
  seed: string;
  /** Whether to deal by the service's committed shuffle instead of a fast generator. */
  fairShuffle: boolean;
}

/** A batch's cards depend on the seed and its number alone, so any thread may play it. Changing this changes results. */
const BATCH_ROUNDS = 50_000;

const ONE_BET = [{ seat: 1, amount: BET }];

export function batchCount(rounds: number): number {
  return Math.ceil(rounds / BATCH_ROUNDS);
}

/** Gives a full shoe at each call. */
function shoeSupply(rules: Rules, seed: string, fairShuffle: boolean): () => Shoe {
  let shoesUsed = 0;
  if (fairShuffle) return () => shoeAt(rules, sha256OfText(`${seed}:${shoesUsed++}`), '', 0);
  const shoe = new Shoe(rules, new FastWords(seed));
  return () => {
    shoe.gather();
    return shoe;
  };
}

function playOut(round: Round, player: ChartPlayer): void {
  while (round.phase !== 'settled') {
    // Only a split ace that may not draw refuses what the chart says.
    if (round.act(player.decide(round)) !== null) round.act('stand');
  }
}

/** Plays one seat by the chart, on the service's engine, from a new shoe. */
export function playBatch({ rules, chart, rounds, seed, fairShuffle }: Simulation, batch: number): Tally {
  const nextShoe = shoeSupply(rules, `${seed}:${batch}`, fairShuffle);
  const player = new ChartPlayer(chart);
  const tally = emptyTally();
  const count = Math.min(BATCH_ROUNDS, rounds - batch * BATCH_ROUNDS);
  let shoe = nextShoe();
  const round = new Round(rules, shoe, ONE_BET);
  for (;;) {
    playOut(round, player);
    countRound(tally, round.seats[0]);
    if (tally.rounds === count) return tally;

    if (shoe.isSpent(rules.penetrationPercent)) shoe = nextShoe();
    shoe.beginRound();
    round.dealAgain(shoe);
  }
}
