import type { Rules } from '../engine/rules.js';
import { dealerMustHaveBlackjack, hasEnoughCards, type Position } from './decision.js';
import { Holding } from './holding.js';
import { AMPLE_FUNDS } from './situation.js';
import { CARD_VALUES, freshCounts } from './unseen.js';

/** A seat's only hand in the playing phase. Cards are values, 1 to 10. */
export interface HandQuestion {
  rules: Rules;
  cards: number[];
  upcard: number;
  /** Unseen cards by value, ace first, hole card included. By default, a fresh shoe less the cards shown. */
  remaining?: number[];
  /** Whether two ten-value cards are of one rank. True by default. */
  sameRank?: boolean;
}

export class ImpossibleHandError extends Error {
  override readonly name = 'ImpossibleHandError';

  constructor(
    readonly field: 'cards' | 'upcard' | 'remaining',
    message: string,
  ) {
    super(message);
  }
}

function cardsNamed(value: number): string {
  return value === 1 ? 'aces' : value === 10 ? 'ten-value cards' : `${value}s`;
}

function checkCards({ cards, upcard }: HandQuestion): void {
  if (!CARD_VALUES.includes(upcard)) {
    throw new ImpossibleHandError('upcard', 'the upcard must have a value from 1 to 10');
  }
  if (cards.length < 2 || !cards.every((value) => CARD_VALUES.includes(value))) {
    throw new ImpossibleHandError('cards', 'a hand needs two or more cards, with values from 1 to 10');
  }
  if (Holding.of(cards) === Holding.BUST) {
    throw new ImpossibleHandError('cards', 'the hand is over 21, so there is nothing left to decide');
  }
}

function unseenOf({ rules, cards, upcard, remaining }: HandQuestion): number[] {
  if (
    remaining &&
    (remaining.length !== 10 || !remaining.every((count) => Number.isInteger(count) && count >= 0))
  ) {
    throw new ImpossibleHandError(
      'remaining',
      'remaining must be ten whole counts, ace first, none negative',
    );
  }
  return freshCounts(rules.decks).map((inShoe, index) => {
    const value = index + 1;
    const held = cards.filter((card) => card === value).length;
    const left = inShoe - held - Number(upcard === value);
    const limit = `a ${rules.decks}-deck shoe has only ${inShoe} ${cardsNamed(value)}`;
    if (held > inShoe) throw new ImpossibleHandError('cards', `${limit}, and the hand holds ${held}`);
    if (left < 0) throw new ImpossibleHandError('upcard', `${limit}, and the hand holds them all`);
    if (remaining && remaining[index] > left) {
      throw new ImpossibleHandError(
        'remaining',
        `${limit}, so at most ${left} can remain, not ${remaining[index]}`,
      );
    }
    return remaining?.[index] ?? left;
  });
}

/** Throws `ImpossibleHandError` unless a table could be in this position and could finish the round. */
export function positionOf(question: HandQuestion): Position {
  checkCards(question);
  const { rules, cards, upcard, sameRank = true } = question;
  const unseen = unseenOf(question);
  const position = { rules, cards, sameRank, upcard, unseen, hands: 1, firstHand: true, funds: AMPLE_FUNDS };
  if (!hasEnoughCards(position)) {
    throw new ImpossibleHandError('remaining', 'too few cards remain to be sure of finishing the round');
  }
  if (rules.holeCard === 'peek' && dealerMustHaveBlackjack(position)) {
    throw new ImpossibleHandError(
      'remaining',
      'every remaining card gives the dealer a blackjack, so the peek would have ended the round',
    );
  }
  return position;
}
