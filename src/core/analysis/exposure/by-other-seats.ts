import { type Card, parseCard } from '../../engine/card.js';
import type { Action } from '../../engine/legality.js';
import { Round } from '../../engine/round.js';
import type { Rules } from '../../engine/rules.js';
import { Shoe } from '../../engine/shoe.js';
import { variantOf } from '../../engine/variants/index.js';
import { type Advice, advise } from '../advice.js';
import { FastWords } from '../simulation/fast-words.js';
import { situationOf } from '../situation.js';
import { bestOf, meanWin, type Method } from './method.js';
import type { Terms } from './terms.js';

/**
 * As a share of the bet, for each other hand at one deck. The last seat of Spanish 21 or Switch gains up to three
 * quarters of it. With more decks the gain falls about as their square, which is faster than is assumed here.
 */
const MOST_GAIN_FROM_A_HAND = 0.004;
const ROUNDS_AT_A_TIME = 250;
const MOST_ROUNDS = 3000;
/** A figure so many standard errors from 0 needs no more rounds. A win is stated, so it needs more than a loss. */
const ERRORS_WHEN_CLEAR = { win: 12, loss: 4 };
/** Other cards seldom overturn a play that leads by so much of a bet. It is made as it is, which saves half the work. */
const SAFE_LEAD = 0.2;

/** Whether playing by the other seats' cards could come near the house edge. */
export function otherSeatsMayGain({ rules, seats }: Terms, edge: number): boolean {
  const otherHands = (seats - 1) * variantOf(rules).startingHands;
  return seats > 1 && (MOST_GAIN_FROM_A_HAND * otherHands) / rules.decks ** 1.5 > edge;
}

/** Best play by the hand's own cards and the dealer's, whose return is the house edge. */
class LonePlayer {
  private readonly known = new Map<string, Advice>();

  advice(round: Round, legal: Action[]): Advice {
    const { seat, hand, dealer, phase } = round;
    const own = phase === 'playing' ? hand.cards : seat.hands.flatMap(({ cards }) => cards);
    const situation = situationOf(round, legal, Infinity, [...own, ...dealer.cards]);
    const { cards, otherCards, dealerCards, stake, hands } = situation;
    const key = JSON.stringify([
      legal,
      otherCards ? [cards, otherCards] : cards.toSorted(),
      dealerCards,
      stake,
      hands,
    ]);
    if (!this.known.has(key)) this.known.set(key, advise(situation));
    return this.known.get(key)!;
  }
}

function isClose({ best, ev }: Advice): boolean {
  return Object.entries(ev).some(([action, value]) => action !== best && value > ev[best]! - SAFE_LEAD);
}

/**
 * What each seat of one round would gain, in bets, by best play with every card on the table. That is the sum of
 * what the lone player's choices cost in the light of those cards, so no luck is in it.
 */
function gainsOfRound(rules: Rules, seats: number, shoe: Shoe, lone: LonePlayer): number[] {
  const seen: Card[] = [];
  const bets = Array.from({ length: seats }, (_, seat) => ({ seat, amount: 2 }));
  const gains = bets.map(() => 0);
  shoe.gather();
  const round = new Round(rules, shoe, bets, (event) => {
    if ('card' in event) seen.push(parseCard(event.card));
  });
  while (round.phase !== 'settled') {
    const legal = round.legalActions();
    const alone = lone.advice(round, legal);
    if (isClose(alone)) {
      const { best, ev } = advise(situationOf(round, legal, Infinity, seen));
      gains[round.seat.number] += ev[best]! - ev[alone.best]!;
    }
    round.act(alone.best);
  }
  return gains;
}

/** Takes every seat at a fresh shoe. The later seats see more cards, so they are the ones to bet the most on. */
export function byOtherSeats({ rules, seats, minBet, maxBet }: Terms, edge: number): Method {
  const shoe = new Shoe(rules, new FastWords('other seats'));
  const lone = new LonePlayer();
  const loneReturn = -edge * variantOf(rules).startingHands;
  const rounds: number[][] = [];
  const bettingMostOn = (last: number): Method => ({
    method: 'other-seats',
    ...meanWin(
      rounds.map((gains) =>
        gains.reduce(
          (sum, gain, seat) => sum + (seat < seats - last ? minBet : maxBet) * (loneReturn + gain),
          0,
        ),
      ),
    ),
    strategy: `taking all ${seats} seats, betting the most on ${last === seats ? 'each' : `the last ${last}`}, and playing by the other seats' cards`,
  });
  for (;;) {
    for (let count = 0; count < ROUNDS_AT_A_TIME; count++)
      rounds.push(gainsOfRound(rules, seats, shoe, lone));
    const best = bestOf(Array.from({ length: seats }, (_, index) => bettingMostOn(index + 1)));
    const errors = best.winPerRound / best.standardError;
    const isClear = errors > ERRORS_WHEN_CLEAR.win || errors < -ERRORS_WHEN_CLEAR.loss;
    if (isClear || rounds.length >= MOST_ROUNDS) return best;
  }
}
