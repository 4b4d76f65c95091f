import type { Card } from '../../engine/card.js';
import { type Action, type DecisionPhase, PASSIVE_ACTION } from '../../engine/legality.js';
import type { Round } from '../../engine/round.js';
import { Shoe } from '../../engine/shoe.js';
import { variantOf } from '../../engine/variants/index.js';
import { type Advice, advise } from '../advice.js';
import { FastWords } from '../simulation/fast-words.js';
import { situationOf } from '../situation.js';
import { Adviser } from './adviser.js';
import { bestOf, isClear, meanWin, type Method } from './method.js';
import { dealOpenly, netOf } from './open-round.js';
import type { Terms } from './terms.js';

/**
 * As a share of the bet, what the last seat gains at most for each other hand at one deck: one that is played well,
 * and one that draws all that it can. With more decks the gain falls faster than is assumed here. A drill checks both.
 */
const MOST_GAIN = { playing: 0.004, scouting: 0.006 };
/** Of its bet, the least that a hand loses by drawing all that it can. */
const LEAST_COST_OF_SCOUTING = 0.3;
/** Scouts leave so many cards, for the last seat and the dealer. */
const CARDS_LEFT_BY_SCOUTS = 14;
const ROUNDS_AT_A_TIME = 250;
const MOST_ROUNDS = 3000;
/** Other cards seldom overturn a play that leads by so much of a bet. It is made as it is, which saves half the work. */
const SAFE_LEAD = 0.2;

export type OtherHands = keyof typeof MOST_GAIN;

/** The ways to play the other hands in which their cards could be worth the house edge. */
export function waysThatMayGain({ rules, seats, minBet, maxBet }: Terms, edge: number): OtherHands[] {
  const others = seats - 1;
  const mostGain = (way: OtherHands): number =>
    (MOST_GAIN[way] * others * variantOf(rules).startingHands) / rules.decks ** 1.5;
  const cost = { playing: 0, scouting: (LEAST_COST_OF_SCOUTING * others * minBet) / maxBet };
  return (['playing', 'scouting'] as const).filter((way) => others > 0 && mostGain(way) - cost[way] > edge);
}

function isClose({ best, ev }: Advice): boolean {
  return Object.entries(ev).some(([action, value]) => action !== best && value > ev[best]! - SAFE_LEAD);
}

function scoutsAction(round: Round, cardsLeft: number): Action {
  const drawing = cardsLeft > CARDS_LEFT_BY_SCOUTS ? (['split', 'hit'] as const) : [];
  return drawing.find((action) => round.allows(action)) ?? PASSIVE_ACTION[round.phase as DecisionPhase];
}

/** Gives what each seat of a round from a fresh shoe wins, in bets. The first so many seats are scouts. */
function dealerOfRounds({ rules, seats }: Terms, edge: number, scouts: number): () => number[] {
  const shoe = new Shoe(rules, new FastWords('other seats'));
  const adviser = new Adviser();
  return () => {
    const seen: Card[] = [];
    // A seat is dealt on by its own cards alone, which returns the house edge. What each such choice costs, in the
    // light of every card on the table, is what playing by them would add. So no luck is in its figure.
    const wins = Array.from({ length: seats }, () => -edge * variantOf(rules).startingHands);
    shoe.gather();
    const round = dealOpenly(rules, shoe, seats, seen);
    while (round.phase !== 'settled') {
      const { seat, hand, dealer, phase } = round;
      if (seat.number < scouts) {
        round.act(scoutsAction(round, shoe.size - shoe.cardsDealt));
        continue;
      }
      const own = phase === 'playing' ? hand.cards : seat.hands.flatMap(({ cards }) => cards);
      const alone = adviser.adviceOn(round, [...own, ...dealer.cards]);
      if (isClose(alone)) {
        const { best, ev } = advise(situationOf(round, round.legalActions(), Infinity, seen));
        wins[seat.number] += ev[best]! - ev[alone.best]!;
      }
      round.act(alone.best);
    }
    return wins.map((win, seat) => (seat < scouts ? netOf(round.seats[seat]) : win));
  };
}

/** Takes every seat at a fresh shoe. The later seats see more cards, so they are the ones to bet the most on. */
export function byOtherSeats(terms: Terms, edge: number, way: OtherHands): Method {
  const { seats, minBet, maxBet } = terms;
  const scouts = way === 'scouting' ? seats - 1 : 0;
  const dealRound = dealerOfRounds(terms, edge, scouts);
  const rounds: number[][] = [];
  const bettingMostOn = (last: number): Method => {
    const betOn = (seat: number): number => (seat < seats - last ? minBet : maxBet);
    const which = last === seats ? 'each' : last === 1 ? 'the last' : `the last ${last}`;
    return {
      method: 'other-seats',
      ...meanWin(rounds.map((wins) => wins.reduce((sum, win, seat) => sum + betOn(seat) * win, 0))),
      strategy: `taking all ${seats} seats, betting the most on ${which}, and playing by the other seats' cards${scouts > 0 ? ', which it draws on purpose' : ''}`,
    };
  };
  for (;;) {
    for (let count = 0; count < ROUNDS_AT_A_TIME; count++) rounds.push(dealRound());
    const best = bestOf(Array.from({ length: seats - scouts }, (_, index) => bettingMostOn(index + 1)));
    if (isClear(best) || rounds.length >= MOST_ROUNDS) return best;
  }
}
