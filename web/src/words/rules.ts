import type { Rules } from 'blackjack-service/client';
import { BLACKJACK_ODDS, offersEvenMoney } from '../../../src/core/engine/rules.js';
import { variantOf } from '../../../src/core/engine/variants/index.js';
import { t } from './language.js';
import { variantLines } from './variants.js';

export function payoutRule({ blackjackPays }: Rules): string {
  return t('rules.payout', { odds: t('rules.odds', { ...BLACKJACK_ODDS[blackjackPays] }) });
}

export function dealerRule({ dealerHitsSoft17 }: Rules): string {
  return t('rules.dealer', { hits: dealerHitsSoft17 });
}

function doubleRule({ variant, doubleOn, doubleAfterSplit, doubleAnyCards, maxHands }: Rules): string {
  if (doubleOn === 'none') return t('rules.noDouble');
  return t('rules.double', {
    totals: t(`rules.totals-${doubleOn}`, { aceIsOne: variant === 'double-exposure' }),
    anyCards: doubleAnyCards,
    afterSplit: maxHands > 1 ? doubleAfterSplit : null,
  });
}

function splitRules({ variant, maxHands, splitBy, hitSplitAces, resplitAces }: Rules): string[] {
  if (maxHands === 1) return [t('rules.noSplit')];
  return [
    t('rules.split', { by: splitBy, hands: maxHands, ofTwo: variant === 'switch' }),
    t('rules.splitAces', { draw: hitSplitAces, again: resplitAces && maxHands > 2 }),
  ];
}

function surrenderRule({ surrender, surrenderAfterHit }: Rules): string {
  if (surrender === 'none') return t('rules.noSurrender');
  return t('rules.surrender', { when: surrender, afterHit: surrenderAfterHit });
}

/** Every rule of a table, a line each. */
export function ruleLines(rules: Rules): string[] {
  const { decks, penetrationPercent, holeCard, insurance, tieReturns, blackjackTie } = rules;
  return [
    ...variantLines(rules),
    payoutRule(rules),
    t('rules.shoe', { decks, percent: penetrationPercent }),
    dealerRule(rules),
    ...(variantOf(rules).dealerShowsBoth ? [] : [t(`rules.hole-${holeCard}`)]),
    doubleRule(rules),
    ...splitRules(rules),
    surrenderRule(rules),
    t('rules.insurance', { offered: insurance, evenMoney: offersEvenMoney(rules) }),
    ...(tieReturns === 'all' ? [] : [t('rules.tie', { returns: tieReturns })]),
    ...(blackjackTie === 'push' ? [] : [t('rules.blackjackTie', { result: blackjackTie })]),
  ];
}
