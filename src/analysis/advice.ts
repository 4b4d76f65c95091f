import { ACE, TEN } from '../engine/card.js';
import type { Action } from '../engine/legality.js';
import {
  type ActionValues,
  dealerMustHaveBlackjack,
  hasEnoughCards,
  playValues,
  type Position,
} from './decision.js';
import { type HandQuestion, positionOf } from './hand-question.js';
import { Holding } from './holding.js';
import type { Situation } from './situation.js';
import { countsOfSuits, Unseen } from './unseen.js';

export { type HandQuestion, ImpossibleHandError } from './hand-question.js';
export { type Situation, situationOf } from './situation.js';

export interface Advice {
  best: Action;
  /** The expected net win of each action, with best play after it, in units of the seat's original bet. */
  ev: Partial<Record<Action, number>>;
}

/** The first of equally good actions is the best. */
function adviceFrom(ev: ActionValues): Advice {
  const actions = Object.keys(ev) as Action[];
  return { best: actions.reduce((best, action) => (ev[action]! > ev[best]! ? action : best)), ev };
}

/** Stands in for the refill of a shoe that may run dry, by adding whole suits until it cannot. */
function toppedUp(position: Position, peeked: boolean): Position {
  if (hasEnoughCards(position) && !(peeked && dealerMustHaveBlackjack(position))) return position;
  const unseen = countsOfSuits(1).map((count, index) => count + position.unseen[index]);
  return toppedUp({ ...position, unseen }, peeked);
}

/** The expected net win of the seat's hand while the hole card may still be any. */
function valueOfPlayingOn(position: Position): number {
  const values = playValues(toppedUp(position, false), false);
  return Holding.of(position.cards).total === 21 ? values.stand! : Math.max(...Object.values(values));
}

function insuranceValues(
  position: Position,
): Required<Pick<ActionValues, 'insurance' | 'decline-insurance'>> {
  const { funds } = position;
  const stake = Math.min(0.5, funds);
  // The hole card is dealt already, so no refill changes its odds.
  const unseen = new Unseen(position.unseen);
  const tenChance = unseen.size > 0 ? unseen.chanceOf(TEN) : 4 / 13;
  const declined = valueOfPlayingOn(position);
  const costsABet = Math.floor(funds - stake) < Math.min(Math.floor(funds), position.rules.maxHands + 1);
  const insured = costsABet ? valueOfPlayingOn({ ...position, funds: funds - stake }) : declined;
  return { insurance: insured + stake * (3 * tenChance - 1), 'decline-insurance': declined };
}

function surrenderValues(position: Position): ActionValues {
  const mayInsure = position.upcard === ACE && position.rules.insurance;
  const declined = mayInsure
    ? Math.max(...Object.values(insuranceValues(position)))
    : valueOfPlayingOn(position);
  return { surrender: -0.5, 'decline-surrender': declined };
}

function valuesOf({ phase, ...position }: Situation): ActionValues {
  if (phase === 'surrender') return surrenderValues(position);
  if (phase === 'insurance') return { ...insuranceValues(position), 'even-money': 1 };
  const peeked = position.rules.holeCard === 'peek';
  return playValues(toppedUp(position, peeked), peeked);
}

/** Advice on a decision in a live round, for each of its legal actions. */
export function advise(situation: Situation): Advice {
  // Stacked cards come from outside the shoe, and can show more of a value than it has.
  const values = valuesOf({ ...situation, unseen: situation.unseen.map((count) => Math.max(count, 0)) });
  return adviceFrom(Object.fromEntries(situation.legalActions.map((action) => [action, values[action]])));
}

/**
 * Advice on a hand in the playing phase. Throws `ImpossibleHandError`.
 * A 21 ends by itself, so `best` is to stand, and the other values show what playing on would be worth.
 */
export function analyseHand(question: HandQuestion): Advice {
  const ev = playValues(positionOf(question), question.rules.holeCard === 'peek');
  return Holding.of(question.cards).total === 21 ? { best: 'stand', ev } : adviceFrom(ev);
}
