import { ACE, TEN } from '../engine/card.js';
import type { Action } from '../engine/legality.js';
import type { Rules } from '../engine/rules.js';
import { HandSolver } from './hand-solver.js';
import { Holding } from './holding.js';
import { AllowedPlays, splitsAllowed } from './plays.js';
import { Showdown } from './showdown.js';
import type { Situation } from './situation.js';
import { splitValue } from './split.js';
import { Unseen } from './unseen.js';

export type ActionValues = Partial<Record<Action, number>>;

/** A situation, whatever its phase. */
export type Position = Omit<Situation, 'phase' | 'legalActions'>;

/** How many splits in a row both the rules and the player's funds allow. */
function splitsOpen({ rules, cards, sameRank, hands, funds }: Position): number {
  return Math.min(splitsAllowed(rules, cards, hands, sameRank), Math.floor(funds));
}

/** The rules as they are for a player with this many bets left to stake. */
function affordableRules(rules: Rules, funds: number): Rules {
  return funds < 1 ? { ...rules, doubleOn: 'none' } : rules;
}

/** Whether the unseen cards are sure to last until this hand and the dealer's are finished. */
export function hasEnoughCards(position: Position): boolean {
  const { cards, upcard, unseen } = position;
  const pips = unseen.reduce((sum, count, index) => sum + count * (index + 1), 0);
  // The hand may bust with 31 and leave a hole card, or stop at 21 and leave the dealer drawing to 16.
  const mostHeld = Math.max(31, 21 + 16 - upcard);
  const splits = splitsOpen(position);
  if (splits < 1) return pips > mostHeld - Holding.of(cards).hardTotal;
  // The other hand takes its share too, and valuing resplits sets aside two matching cards for each.
  const [pair] = cards;
  const setAside = pair * Math.min(2 * (splits - 1), unseen[pair - 1]);
  return pips > mostHeld - pair + Math.max(30 - pair, setAside);
}

/** Whether every unseen card would give the dealer a blackjack. */
export function dealerMustHaveBlackjack({ upcard, unseen }: Position): boolean {
  return unseen.every((count, index) => count === 0 || upcard + index + 1 === ACE + TEN);
}

/**
 * The expected net win of each action of the playing phase. `peeked` says that the dealer is known to have
 * no blackjack. After a split it covers this hand and any split from it, but not the seat's others.
 */
export function playValues(position: Position, peeked: boolean): ActionValues {
  const { rules, cards, upcard, hands, firstHand, funds } = position;
  const unseen = new Unseen(position.unseen);
  const showdown = new Showdown(affordableRules(rules, funds), upcard, unseen);
  const holding = Holding.of(cards);
  const solver = new HandSolver(showdown, new AllowedPlays(showdown.rules, hands > 1 ? cards[0] : null));
  const values: ActionValues = solver.values(holding);
  const splits = splitsOpen(position);
  if (splits > 0) {
    values.split = splitValue(affordableRules(rules, funds - 1), solver, cards[0], splits - 1);
  }
  for (const [action, value] of Object.entries(values) as [Action, number][]) {
    if (peeked) values[action] = showdown.afterPeek(value);
    else if (firstHand) values[action] = showdown.beforePeek(value);
  }
  if (holding.isTwoCard21 && hands === 1) {
    values.stand = peeked ? showdown.blackjackWin : showdown.blackjackBeforePeek();
  }
  return values;
}
