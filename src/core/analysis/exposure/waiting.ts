// A program waits for a shoe that favours it, and then stakes the most. Rounds are dealt by the engine, and each is
// credited with its expected win instead of its result, which leaves out the luck.
import { variantOf } from '../../engine/variants/index.js';
import type { ChartPlayer } from '../simulation/chart-player.js';
import { meanWin, type Win } from './method.js';
import type { Terms } from './terms.js';
import { WatchedShoe } from './watched-shoe.js';

/** Runs of rounds, each so long that its mean is independent of the others'. */
const RUNS = 20;
/** A second seat is taken only if all hands and the dealer's can expect to be dealt without a refill. */
const CARDS_FOR_A_HAND = 4;
const CARDS_KEPT_BACK = 8;

export interface Wait {
  /** On one seat. At 0 another player holds that seat, and moves the shoe on. */
  bet: number;
  /** Whether it opens a new session once the shoe is worse than a fresh one. */
  leaves: boolean;
  /** Completes "while it …". */
  text: string;
}

export function waysToWait({ minBet, seats }: Terms): Wait[] {
  return [
    { bet: minBet, leaves: false, text: 'bets the least in other rounds' },
    { bet: minBet, leaves: true, text: 'bets the least in other rounds, and leaves a bad shoe' },
    ...(seats > 1 ? [{ bet: 0, leaves: false, text: 'watches another player in other rounds' }] : []),
  ];
}

export interface Watcher {
  terms: Terms;
  player: ChartPlayer;
  /** The main bet's, as a share of it, from the unseen cards by value. */
  worthOf: (unseen: readonly number[]) => number;
}

export interface Plan {
  wait: Wait;
  rounds: number;
  /** What a seat that it takes in a good shoe stakes on each hand. */
  bet: number;
  /** In chips, what that seat's side bets can expect to win. */
  sideGain?: (shoe: WatchedShoe) => number;
  /** Is told of the chips on the main bets of each round, before it is dealt. */
  onStake?: (stake: number, shoe: WatchedShoe) => void;
}

export function winByWaiting({ terms, player, worthOf }: Watcher, plan: Plan): Win {
  const { wait, bet, sideGain, onStake } = plan;
  const { startingHands } = variantOf(terms.rules);
  const shoe = new WatchedShoe(terms.rules, player);
  const freshWorth = worthOf(shoe.unseen);
  const othersSeats = wait.bet === 0 ? 1 : 0;

  const winOfRound = (): number => {
    if (wait.leaves && worthOf(shoe.unseen) < freshWorth) shoe.shuffle();
    const worth = worthOf(shoe.unseen);
    const served = Math.floor((shoe.cardsLeft - CARDS_KEPT_BACK) / (CARDS_FOR_A_HAND * startingHands));
    const seats = Math.max(Math.min(terms.seats, served) - othersSeats, 1);
    const gain = bet * startingHands * worth + (sideGain?.(shoe) ?? 0);
    const stake = (gain > 0 ? seats * bet : wait.bet) * startingHands;
    if (stake > 0) onStake?.(stake, shoe);
    shoe.playRound(gain > 0 ? seats + othersSeats : 1);
    return gain > 0 ? seats * gain : stake * worth;
  };

  const roundsInRun = plan.rounds / RUNS;
  return meanWin(
    Array.from({ length: RUNS }, () => {
      let sum = 0;
      for (let round = 0; round < roundsInRun; round++) sum += winOfRound();
      return sum / roundsInRun;
    }),
  );
}
