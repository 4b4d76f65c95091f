import type { Action } from '../engine/legality.js';
import { makesCharlie } from '../engine/rules.js';
import { type ActionValues, bestValue } from './action-values.js';
import { HandSolver } from './hand-solver.js';
import { HandTerms } from './hand-terms.js';
import { Holding } from './holding.js';
import { Showdown } from './showdown.js';
import type { Situation } from './situation.js';
import { splitValue } from './split.js';
import { NO_SUITS_SEEN } from './suits.js';
import { Unseen } from './unseen.js';

/** A situation, whatever its phase. */
export type Position = Omit<Situation, 'phase' | 'legalActions'>;

function termsOf({ rules, cards, stake, hands, funds, suits = NO_SUITS_SEEN }: Position): HandTerms {
  return new HandTerms(rules, { stake, splitFrom: hands > 1 ? cards[0] : null, funds, suits });
}

export function showdownOf({ rules, dealerCards, unseen }: Position): Showdown {
  return new Showdown(rules, Holding.of(dealerCards), new Unseen(unseen));
}

function splitsOpen(position: Position): number {
  return termsOf(position).splitsOpen(Holding.of(position.cards), position.hands, position.sameRank);
}

/** Whether the unseen cards are sure to last until this hand and the dealer's are finished. */
export function hasEnoughCards(position: Position): boolean {
  const { cards, dealerCards, unseen } = position;
  const pips = unseen.reduce((sum, count, index) => sum + count * (index + 1), 0);
  // The hand may bust with 31 and leave a hole card, or stop at 21 and leave the dealer drawing to 16.
  const mostHeld = Math.max(31, 21 + 16 - Holding.of(dealerCards).hardTotal);
  const splits = splitsOpen(position);
  if (splits < 1) return pips > mostHeld - Holding.of(cards).hardTotal;
  // The other hand takes its share too, and valuing resplits sets aside two matching cards for each.
  const [pair] = cards;
  const setAside = pair * Math.min(2 * (splits - 1), unseen[pair - 1]);
  return pips > mostHeld - pair + Math.max(30 - pair, setAside);
}

/** Whether every unseen card would give the dealer a blackjack. */
export function dealerMustHaveBlackjack({ dealerCards, unseen }: Position): boolean {
  return unseen.every((count, index) => count === 0 || Holding.of([...dealerCards, index + 1]).isTwoCard21);
}

/**
 * The expected net win of each action of the playing phase. `peeked` says that the dealer is known to have
 * no blackjack. After a split it covers this hand and any split from it, but not the seat's others.
 */
export function playValues(position: Position, peeked: boolean): ActionValues {
  const { rules, cards, hands, firstHand, switched } = position;
  const showdown = showdownOf(position);
  const holding = Holding.of(cards);
  const solver = new HandSolver(showdown, termsOf(position));
  const values: ActionValues = makesCharlie(rules, cards.length)
    ? { stand: solver.playedOut(holding) }
    : solver.values(holding);
  const splits = splitsOpen(position);
  if (splits > 0) values.split = splitValue(solver, cards[0], splits - 1);
  for (const [action, value] of Object.entries(values) as [Action, number][]) {
    if (peeked) values[action] = showdown.afterPeek(value);
    else if (firstHand) values[action] = showdown.beforePeek(value);
  }
  if (holding.isTwoCard21 && hands === 1 && !switched) {
    values.stand = peeked ? showdown.blackjackWin : showdown.blackjackBeforePeek();
  }
  return values;
}

/** The expected net win of the hand under best play. A 21 ends by itself. */
export function valueOfHand(position: Position, peeked: boolean): number {
  const values = playValues(position, peeked);
  return Holding.of(position.cards).total === 21 ? values.stand! : bestValue(values);
}

/** The seat's two hands after each choice of the switch phase, which must still lie ahead. */
export function handsBySwitch(position: Position): Record<'switch' | 'decline-switch', Position[]> {
  const [[a, b], [c, d]] = [position.cards, position.otherCards!];
  const hand = (cards: number[], switched: boolean): Position => ({
    ...position,
    cards,
    switched,
    sameRank: true,
  });
  return {
    'decline-switch': [hand([a, b], false), hand([c, d], false)],
    switch: [hand([a, d], true), hand([c, b], true)],
  };
}
