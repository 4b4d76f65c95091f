import { ACE, SUITS, TEN } from '../engine/card.js';
import type { Action } from '../engine/legality.js';
import type { Rules } from '../engine/rules.js';
import { variantOf } from '../engine/variants/index.js';
import { type ActionValues, bestValue } from './action-values.js';
import {
  dealerMustHaveBlackjack,
  handsBySwitch,
  hasEnoughCards,
  playValues,
  type Position,
  showdownOf,
  valueOfHand,
} from './decision.js';
import { actionsBeforePlay, type HandQuestion, phaseOf, positionOf } from './hand-question.js';
import { Holding } from './holding.js';
import type { Situation } from './situation.js';
import { freshCounts, Unseen } from './unseen.js';

export interface Advice {
  best: Action;
  /** The expected net win of each action, with best play after it, in units of the seat's original bet. */
  ev: ActionValues;
}

/** Of equally good actions the first is the best, except that an offer which gains nothing is declined. */
function adviceFrom(ev: ActionValues): Advice {
  const highest = bestValue(ev);
  const tied = (Object.keys(ev) as Action[]).filter((action) => ev[action] === highest);
  return { best: tied.find((action) => action.startsWith('decline-')) ?? tied[0], ev };
}

function oneSuitOf({ variant }: Rules): number[] {
  return freshCounts({ variant, decks: 1 }).map((count) => count / SUITS.length);
}

/** Stands in for the refill of a shoe that may run dry, by adding whole suits until it cannot. */
function toppedUp(position: Position, peeked: boolean): Position {
  if (hasEnoughCards(position) && !(peeked && dealerMustHaveBlackjack(position))) return position;
  const unseen = oneSuitOf(position.rules).map((count, index) => count + position.unseen[index]);
  return toppedUp({ ...position, unseen }, peeked);
}

/** The expected net win of both hands, each valued with all four cards out. The peek comes first. */
function switchValues(position: Position): ActionValues {
  const valueOfBoth = (hands: Position[]): number =>
    hands.reduce((sum, hand) => sum + valueOfHand(toppedUp(hand, true), true), 0);
  return Object.fromEntries(
    Object.entries(handsBySwitch(position)).map(([action, hands]) => [action, valueOfBoth(hands)]),
  );
}

/** The hole card is dealt already, so no refill changes its odds. */
function chanceOfTenInHole({ rules, unseen }: Position): number {
  return new Unseen(unseen.some((count) => count > 0) ? unseen : oneSuitOf(rules)).chanceOf(TEN);
}

/** The expected net win of the seat's hands while the hole card may still be any. */
function valueOfPlayingOn(position: Position): number {
  const { cards, otherCards } = position;
  if (!otherCards) return valueOfHand(toppedUp(position, false), false);
  // Only insurance comes before the peek in Switch, so the upcard is an ace.
  const chance = chanceOfTenInHole(position);
  const { tiedBlackjackWin } = showdownOf(position);
  const againstBlackjack = (hand: number[]): number => (Holding.of(hand).isTwoCard21 ? tiedBlackjackWin : -1);
  const playedOn = bestValue(switchValues(position));
  return (1 - chance) * playedOn + chance * (againstBlackjack(cards) + againstBlackjack(otherCards));
}

function insuranceValues(
  position: Position,
): Required<Pick<ActionValues, 'insurance' | 'decline-insurance'>> {
  const { rules, funds } = position;
  const stake = Math.min(variantOf(rules).startingHands / 2, funds);
  const declined = valueOfPlayingOn(position);
  const mostStakedLater = rules.maxHands + 2 ** rules.maxDoubles - 1;
  const costsABet = Math.floor(funds - stake) < Math.min(Math.floor(funds), mostStakedLater);
  const insured = costsABet ? valueOfPlayingOn({ ...position, funds: funds - stake }) : declined;
  return {
    insurance: insured + stake * (3 * chanceOfTenInHole(position) - 1),
    'decline-insurance': declined,
  };
}

function surrenderValues(position: Position): ActionValues {
  const mayInsure = position.dealerCards[0] === ACE && position.rules.insurance;
  const declined = mayInsure ? bestValue(insuranceValues(position)) : valueOfPlayingOn(position);
  return { surrender: -0.5, 'decline-surrender': declined };
}

function valuesOf({ phase, ...position }: Situation): ActionValues {
  if (phase === 'surrender') return surrenderValues(position);
  if (phase === 'insurance') return { ...insuranceValues(position), 'even-money': 1 };
  if (phase === 'switch') return switchValues(position);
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
 * Advice on a hand that is described. Throws `ImpossibleHandError`.
 * A 21 ends by itself, so `best` is to stand, and the other values show what playing on would be worth.
 */
export function analyseHand(question: HandQuestion): Advice {
  const position = positionOf(question);
  const phase = phaseOf(question);
  if (phase !== 'playing') return advise({ ...position, phase, legalActions: actionsBeforePlay(question) });
  const ev = playValues(position, question.rules.holeCard === 'peek');
  return Holding.of(question.cards).total === 21 ? { best: 'stand', ev } : adviceFrom(ev);
}
