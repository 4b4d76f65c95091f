import type { Bonus, Rules } from 'blackjack-service/client';
import { parseCard } from '../../../src/core/engine/card.js';
import { handOf } from '../../../src/core/engine/hand.js';
import { variantOf } from '../../../src/core/engine/variants/index.js';
import { BONUSES } from '../../../src/core/engine/variants/spanish-21.js';

export function bonusOdds(line: Bonus): string {
  return `${BONUSES[line].win} to ${BONUSES[line].per}`;
}

export const BONUS_TABLE: [hands: string, odds: string][] = [
  ['Five-card 21', bonusOdds('five-cards')],
  ['Six-card 21', bonusOdds('six-cards')],
  ['Seven-card 21', bonusOdds('seven-cards')],
  ['Mixed 6-7-8 or 7-7-7', bonusOdds('mixed-678')],
  ['Suited 6-7-8 or 7-7-7', bonusOdds('suited-678')],
  ['Spades 6-7-8 or 7-7-7', bonusOdds('spades-678')],
];

const DEALER_22 = 'A dealer 22 pushes, but not against a blackjack';
const CHARLIE_NAMES: Record<number, string> = { 5: 'Five', 6: 'Six', 7: 'Seven' };

function spanishLines({ doubleOn, maxDoubles }: Rules): string[] {
  const doubling = [
    'Rescue: give up a doubled hand for half its bet',
    ...(maxDoubles > 1 ? [`Redouble, up to ${maxDoubles} doubles on a hand`] : []),
  ];
  return [
    'The tens are out; jacks, queens and kings stay',
    'Your 21 always wins',
    `Bonuses, unless doubled: ${BONUS_TABLE.map(([hands, odds]) => `${hands.toLowerCase()} pays ${odds}`).join(', ')}`,
    ...(doubleOn === 'none' ? [] : doubling),
  ];
}

function freeBetLines({ doubleOn, maxHands }: Rules): string[] {
  const totals = doubleOn === '10-11' ? '10 or 11' : '9, 10 or 11';
  return [
    ...(doubleOn === 'none' ? [] : [`Free double on two cards that make hard ${totals}`]),
    ...(maxHands === 1 ? [] : ['Free split of any pair but ten-values']),
    DEALER_22,
  ];
}

const OWN_LINES: Record<Rules['variant'], (rules: Rules) => string[]> = {
  classic: () => [],
  'spanish-21': spanishLines,
  'free-bet': freeBetLines,
  'double-exposure': () => ['Both dealer cards are dealt face up'],
  switch: () => [
    'You bet on two hands, and may switch their second cards',
    'A 21 made by switching is not a blackjack',
    DEALER_22,
  ],
};

/** What sets a table's game apart from classic blackjack, a line each. */
export function variantLines(rules: Rules): string[] {
  const { charlieCards } = rules;
  const charlie = `${CHARLIE_NAMES[charlieCards]}-card Charlie: ${charlieCards} cards win unless they bust`;
  return [...OWN_LINES[rules.variant](rules), ...(charlieCards ? [charlie] : [])];
}

/** The same in the few words that fit on the felt; empty for the classic game. */
export function feltMotto({ variant, charlieCards, tieReturns }: Rules): string {
  const name = variant === 'classic' ? '' : variantOf({ variant }).name;
  return [
    name,
    variant === 'spanish-21' && 'Player 21 always wins',
    variantOf({ variant }).dealerPushesOn && 'Dealer 22 pushes',
    charlieCards && `${charlieCards}-card Charlie`,
    { all: '', half: 'Ties lose half', none: 'Dealer wins ties' }[tieReturns],
  ]
    .filter(Boolean)
    .join(' · ');
}

/** What the dealer's cards come to, if it is more than a total. */
export function dealerFate(rules: Rules, cards: string[]): 'blackjack' | 'push' | 'bust' | null {
  const { total, isBlackjack, isBust } = handOf(cards.map(parseCard));
  if (isBlackjack) return 'blackjack';
  if (total === variantOf(rules).dealerPushesOn) return 'push';
  return isBust ? 'bust' : null;
}
