import { Round } from '../../engine/round.js';
import type { Rules } from '../../engine/rules.js';
import type { Bet, Seat } from '../../engine/seat.js';
import { sha256OfText } from '../../engine/sha256.js';
import { type CardSource, Shoe, shoeAt } from '../../engine/shoe.js';
import { actOrStand, ChartPlayer, type Player } from './chart-player.js';
import { CountedShoe } from './counted-shoe.js';
import { FastWords } from './fast-words.js';
import { IndexPlayer, insuresFrom } from './index-player.js';
import { betAt, type Counting, type Simulation } from './simulation.js';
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

const betsOf = (seats: number): Bet[] =>
  Array.from({ length: seats }, (_, index) => ({ seat: index + 1, amount: BET }));

/** Deals in the `Round` of the last deal to these bets, if there was one. */
function deal(last: Round | undefined, rules: Rules, source: CardSource, bets: Bet[]): Round {
  if (!last) return new Round(rules, source, bets);
  last.dealAgain(source);
  return last;
}

/** Gives the last seat. */
function playOut(round: Round, player: Player): Seat {
  while (round.phase !== 'settled') actOrStand(round, player.decide(round));
  return round.seats[round.seats.length - 1];
}

/** Decides for every seat. */
function tableOf({ chart, seats = 1 }: Simulation, own: Player): Player {
  if (seats === 1) return own;
  const others = new ChartPlayer(chart);
  return { decide: (round) => (round.seat.number === seats ? own : others).decide(round) };
}

/** Plays so many rounds, from a new shoe. */
type Run = (nextShoe: () => Shoe, rounds: number) => Tally;

function flatRun(simulation: Simulation): Run {
  const { rules, chart, ownChart = chart, seats = 1 } = simulation;
  const table = tableOf(simulation, new ChartPlayer(ownChart));
  return (nextShoe, rounds) => {
    const tally = emptyTally();
    const sums = sumsAt(tally, 0);
    let shoe = nextShoe();
    const round = new Round(rules, shoe, betsOf(seats));
    for (;;) {
      const seat = playOut(round, table);
      countRound(sums, seat);
      countOutcomes(tally, seat);
      if (sums.rounds === rounds) return tally;

      if (shoe.isSpent(rules.penetrationPercent)) shoe = nextShoe();
      shoe.beginRound();
      round.dealAgain(shoe);
    }
  };
}

function countedRun(simulation: Simulation, counting: Counting): Run {
  const { rules, chart, ownChart = chart, seats = 1 } = simulation;
  const { tags, ramp, play } = counting;
  const counted = new CountedShoe(rules, tags);
  const own = play
    ? new IndexPlayer(ownChart, play.departures, insuresFrom(rules, counting), counted)
    : new ChartPlayer(ownChart);
  const table = tableOf(simulation, own);
  const alwaysBets = !ramp.includes(0);
  const everyBet = betsOf(seats);
  // A player who sits out alone watches a round with nothing staked. Among others, the last of them stands in.
  const othersBets = betsOf(Math.max(seats - 1, 1));
  return (nextShoe, rounds) => {
    const tally = emptyTally();
    let seated: Round | undefined;
    let watched: Round | undefined;
    let shoe = nextShoe();
    counted.begin(shoe);
    for (let left = rounds; left > 0; left--) {
      const trueCount = counted.trueCountBetweenRounds;
      const bets = alwaysBets || betAt(counting, trueCount) > 0;
      shoe.beginRound();
      const round = bets
        ? (seated = deal(seated, rules, counted, everyBet))
        : (watched = deal(watched, rules, counted, othersBets));
      counted.noteHoleCard();
      const seat = playOut(round, table);
      countRound(sumsAt(tally, trueCount), seat);
      if (bets) countOutcomes(tally, seat);
      if (shoe.isSpent(rules.penetrationPercent)) counted.begin((shoe = nextShoe()));
    }
    return tally;
  };
}

/** Gives what plays any batch of a simulation, on the service's engine. */
export function batchPlayerOf(simulation: Simulation): (batch: number) => Tally {
  const { rules, counting, rounds, seed, fairShuffle } = simulation;
  const run = counting ? countedRun(simulation, counting) : flatRun(simulation);
  return (batch) =>
    run(
      shoeSupply(rules, `${seed}:${batch}`, fairShuffle),
      Math.min(BATCH_ROUNDS, rounds - batch * BATCH_ROUNDS),
    );
}
