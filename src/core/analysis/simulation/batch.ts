import type { Action } from '../../engine/legality.js';
import { Round } from '../../engine/round.js';
import type { Rules } from '../../engine/rules.js';
import { sha256OfText } from '../../engine/sha256.js';
import { type CardSource, Shoe, shoeAt } from '../../engine/shoe.js';
import { actOrStand, ChartPlayer } from './chart-player.js';
import { CountedShoe } from './counted-shoe.js';
import { FastWords } from './fast-words.js';
import { IndexPlayer, insuresFrom } from './index-player.js';
import { betAt, FLAT_RAMP, type Simulation } from './simulation.js';
import { BET, countOutcomes, countRound, emptyTally, sumsAt, type Tally } from './tally.js';

/**
 * A batch's cards depend on the seed and its number alone, so any thread may play it. Changing this changes results.
 * A batch is hundreds of shoes, so that its last one, which is cut short, hardly weighs on the counts.
 */
const BATCH_ROUNDS = 50_000;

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

/** Deals to the first so many seats, in one `Round` again and again. */
class Seating {
  private round: Round | null = null;

  constructor(
    private readonly rules: Rules,
    private readonly seats: number,
  ) {}

  deal(source: CardSource): Round {
    if (this.round) this.round.dealAgain(source);
    else {
      const bets = Array.from({ length: this.seats }, (_, index) => ({ seat: index + 1, amount: BET }));
      this.round = new Round(this.rules, source, bets);
    }
    return this.round;
  }
}

/** Plays the batches of a simulation on the service's engine, each from a new shoe. */
export class BatchPlayer {
  private readonly ownSeat: number;
  private readonly others: ChartPlayer;
  private readonly byChart: ChartPlayer;
  private readonly byIndices: IndexPlayer | undefined;
  private readonly seated: Seating;
  /** A player who sits out alone watches a round with nothing staked. Among others, the last of them stands in. */
  private readonly satOut: Seating;

  constructor(private readonly simulation: Simulation) {
    const { rules, chart, ownChart = chart, seats = 1, counting } = simulation;
    this.ownSeat = seats;
    this.others = new ChartPlayer(chart);
    this.byChart = new ChartPlayer(ownChart);
    this.byIndices =
      counting?.play && new IndexPlayer(ownChart, counting.play.departures, insuresFrom(rules, counting));
    this.seated = new Seating(rules, seats);
    this.satOut = new Seating(rules, Math.max(seats - 1, 1));
  }

  play(batch: number): Tally {
    const { rules, rounds, seed, fairShuffle, counting } = this.simulation;
    const nextShoe = shoeSupply(rules, `${seed}:${batch}`, fairShuffle);
    const ramp = counting?.ramp ?? FLAT_RAMP;
    const tally = emptyTally();
    let shoe = nextShoe();
    const counted = counting && new CountedShoe(rules, counting.tags, shoe);
    for (let left = Math.min(BATCH_ROUNDS, rounds - batch * BATCH_ROUNDS); left > 0; left--) {
      const trueCount = counted ? counted.trueCountBetweenRounds : 0;
      const bets = betAt(ramp, trueCount) > 0;
      shoe.beginRound();
      const round = (bets ? this.seated : this.satOut).deal(counted ?? shoe);
      counted?.noteHoleCard();
      this.playOut(round, counted);

      const seat = round.seats[round.seats.length - 1];
      countRound(sumsAt(tally, trueCount), seat);
      if (bets) countOutcomes(tally, seat);
      if (shoe.isSpent(rules.penetrationPercent)) {
        shoe = nextShoe();
        counted?.replace(shoe);
      }
    }
    return tally;
  }

  private playOut(round: Round, counted?: CountedShoe): void {
    while (round.phase !== 'settled') actOrStand(round, this.decide(round, counted));
  }

  private decide(round: Round, counted?: CountedShoe): Action {
    if (round.seat.number !== this.ownSeat) return this.others.decide(round);
    return this.byIndices
      ? this.byIndices.decide(round, counted!.trueCountInPlay)
      : this.byChart.decide(round);
  }
}
