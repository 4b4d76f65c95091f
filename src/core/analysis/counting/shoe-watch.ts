import { ACE } from '../../engine/card.js';
import type { ShoeRules } from '../../engine/shoe.js';
import { freshCounts } from '../unseen.js';
import { centred, type Effects, worthOfShoe } from './effects.js';
import { cardsIn, sumOverCards, SYSTEMS, trueCountOf } from './systems.js';

/** What a shoe is worth before a round, in shares of the bet. */
export interface Reading {
  worth: number;
  /** Its worth less a fresh shoe's. */
  gain: number;
  /** Of the gain, over all the shuffles that have dealt as many cards. */
  variance: number;
  /** Hi-Lo's, rounded down. It is only shown, and judges nobody. */
  trueCount: number;
}

export interface Gauge {
  fresh: readonly number[];
  read(unseen: readonly number[]): Reading;
}

export function gaugeOf(rules: ShoeRules, effects: Effects): Gauge {
  const fresh = freshCounts(rules);
  const size = cardsIn(fresh);
  const worthOf = worthOfShoe(rules, effects);
  const freshWorth = worthOf(fresh);
  const squares = centred(fresh, effects.effectsOfRemoval).map((effect) => effect ** 2);
  const varianceOfCard = sumOverCards(fresh, squares) / size;
  return {
    fresh,
    read(unseen) {
      const [worth, left] = [worthOf(unseen), cardsIn(unseen)];
      // The unseen cards are a sample of the shoe, drawn without replacement.
      const variance = (varianceOfCard * (size - 1) * (size - left)) / left;
      const trueCount = Math.floor(trueCountOf(unseen, SYSTEMS['hi-lo'])) || 0;
      return { worth, gain: worth - freshWorth, variance, trueCount };
    },
  };
}

/** A settled round, as anyone at the table saw it. */
export interface SeenRound {
  /** How many cards the shoe had dealt before it. */
  firstCard: number;
  /** Their values, in the order drawn. Stacked cards come first, and are not the shoe's. */
  cards: readonly number[];
  stacked: boolean;
  /** By player, over all its seats. */
  bets: ReadonlyMap<string, number>;
}

/** One player's bet in one round. */
export interface Wager extends Reading {
  playerId: string;
  bet: number;
  /** Its last one in this shoe. */
  previous?: Pick<Wager, 'bet' | 'gain' | 'variance'>;
  /** Over its earlier ones in this shoe: the sum of their variances, and of each times its bet. */
  earlierVariance: number;
  earlierBetVariance: number;
}

/** Follows one shoe from its shuffle. */
export class ShoeWatch {
  private readonly unseen: number[];
  private readonly latest = new Map<string, Wager>();
  private last: Omit<SeenRound, 'bets'> = { firstCard: 0, cards: [], stacked: false };

  constructor(private readonly gauge: Gauge) {
    this.unseen = [...gauge.fresh];
  }

  /** Takes the shoe's next round, and gives its bets. Throws a `RangeError` if it cannot be the next. */
  see({ firstCard, cards, stacked, bets }: SeenRound): Wager[] {
    this.dealUpTo(firstCard);
    this.last = { firstCard, cards, stacked };
    const reading = this.gauge.read(this.unseen);
    return [...bets].map(([playerId, bet]) => this.note(playerId, bet, reading));
  }

  /** Only the round after a stacked one tells how many of its cards were the shoe's. */
  private dealUpTo(cardsDealt: number): void {
    const { firstCard, cards, stacked } = this.last;
    const drawn = cardsDealt - firstCard;
    if (stacked ? drawn < 0 || drawn > cards.length : drawn !== cards.length)
      throw new RangeError('a round of the shoe is missing');
    for (const value of cards.slice(cards.length - drawn))
      if (--this.unseen[value - ACE] < 0) throw new RangeError('the shoe never held these cards');
    if (cardsIn(this.unseen) === 0) throw new RangeError('the shoe is empty');
  }

  private note(playerId: string, bet: number, { worth, gain, variance, trueCount }: Reading): Wager {
    const last = this.latest.get(playerId);
    const wager: Wager = {
      playerId,
      bet,
      worth,
      gain,
      variance,
      trueCount,
      previous: last && { bet: last.bet, gain: last.gain, variance: last.variance },
      earlierVariance: last ? last.earlierVariance + last.variance : 0,
      earlierBetVariance: last ? last.earlierBetVariance + last.bet * last.variance : 0,
    };
    this.latest.set(playerId, wager);
    return wager;
  }
}
