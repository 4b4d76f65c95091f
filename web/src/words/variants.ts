import type { Bonus, Rules } from 'blackjack-service/client';
import { parseCard } from '../../../src/core/engine/card.js';
import { handOf } from '../../../src/core/engine/hand.js';
import { variantOf } from '../../../src/core/engine/variants/index.js';
import { BONUSES } from '../../../src/core/engine/variants/spanish-21.js';
import { t } from './language.js';
import { bonusName, variantName } from './names.js';

export function bonusOdds(line: Bonus): string {
  const { win, per } = BONUSES[line];
  return t('rules.odds', { win, per });
}

export function bonusTable(): [hands: string, odds: string][] {
  return [
    [bonusName('five-cards'), bonusOdds('five-cards')],
    [bonusName('six-cards'), bonusOdds('six-cards')],
    [bonusName('seven-cards'), bonusOdds('seven-cards')],
    [t('rules.mixedRun'), bonusOdds('mixed-678')],
    [t('rules.suitedRun'), bonusOdds('suited-678')],
    [t('rules.spadesRun'), bonusOdds('spades-678')],
  ];
}

function spanishLines({ doubleOn, maxDoubles }: Rules): string[] {
  const [five, six, seven, mixed, suited, spades] = bonusTable().map(([, odds]) => odds);
  const doubling = [
    t('rules.rescue'),
    ...(maxDoubles > 1 ? [t('rules.redouble', { doubles: maxDoubles })] : []),
  ];
  return [
    t('rules.noTens'),
    t('rules.always21'),
    t('rules.bonuses', { five, six, seven, mixed, suited, spades }),
    ...(doubleOn === 'none' ? [] : doubling),
  ];
}

function freeBetLines({ doubleOn, maxHands }: Rules): string[] {
  return [
    ...(doubleOn === 'none' ? [] : [t('rules.freeDouble', { nine: doubleOn !== '10-11' })]),
    ...(maxHands === 1 ? [] : [t('rules.freeSplit')]),
    t('rules.dealer22'),
  ];
}

const OWN_LINES: Record<Rules['variant'], (rules: Rules) => string[]> = {
  classic: () => [],
  'spanish-21': spanishLines,
  'free-bet': freeBetLines,
  'double-exposure': () => [t('rules.bothFaceUp')],
  switch: () => [t('rules.twoHands'), t('rules.switched21'), t('rules.dealer22')],
};

/** What sets a table's game apart from classic blackjack, a line each. */
export function variantLines(rules: Rules): string[] {
  const { variant, charlieCards } = rules;
  return [
    ...OWN_LINES[variant](rules),
    ...(charlieCards ? [t('rules.charlie', { cards: charlieCards })] : []),
  ];
}

/** The same in the few words that fit on the felt; empty for the classic game. */
export function feltMotto({ variant, charlieCards, tieReturns }: Rules): string {
  return [
    variant !== 'classic' && variantName(variant),
    variant === 'spanish-21' && t('felt.motto21'),
    variantOf({ variant }).dealerPushesOn && t('felt.motto22'),
    charlieCards && t('felt.mottoCharlie', { cards: charlieCards }),
    tieReturns !== 'all' && t('felt.mottoTies', { returns: tieReturns }),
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
