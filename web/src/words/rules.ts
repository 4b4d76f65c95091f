import type { Rules } from 'blackjack-service/client';
import { offersEvenMoney } from '../../../src/core/engine/rules.js';
import { variantOf } from '../../../src/core/engine/variants/index.js';
import { counted } from './numbers.js';
import { variantLines } from './variants.js';

const HOLE_CARD: Record<Rules['holeCard'], string> = {
  peek: 'Dealer peeks for blackjack',
  'no-peek-original-bets': 'No peek: a dealer blackjack takes only the original bet',
  'no-peek-all-bets': 'No peek: a dealer blackjack takes doubles and splits too',
};

const DOUBLE_ON: Record<Rules['doubleOn'], string> = {
  any: 'Double on any total',
  '9-11': 'Double on hard 9 to 11',
  '10-11': 'Double on hard 10 or 11',
  none: 'No doubling',
};

const SURRENDER: Record<Rules['surrender'], string> = {
  late: 'Late surrender',
  early: 'Early surrender',
  none: 'No surrender',
};

export function payoutRule({ blackjackPays }: Rules): string {
  return `Blackjack pays ${blackjackPays.replace(':', ' to ')}`;
}

export function dealerRule({ dealerHitsSoft17 }: Rules): string {
  return dealerHitsSoft17 ? 'Dealer hits soft 17' : 'Dealer stands on all 17s';
}

function shoeRule({ decks, penetrationPercent }: Rules): string {
  const when = penetrationPercent === 0 ? 'every round' : `after ${penetrationPercent}% is dealt`;
  return `${counted(decks, 'deck')}, shuffled ${when}`;
}

function doubleRule({ variant, doubleOn, doubleAfterSplit, doubleAnyCards, maxHands }: Rules): string {
  if (doubleOn === 'none') return DOUBLE_ON.none;
  const cards = doubleAnyCards ? ' of any number of cards' : '';
  const afterSplit = doubleAfterSplit ? ', also after a split' : ', but not after a split';
  const aceIsOne = variant === 'double-exposure' && doubleOn !== 'any';
  const totals = aceIsOne
    ? `${DOUBLE_ON[doubleOn].replace('hard ', '')} (an ace counts 1)`
    : DOUBLE_ON[doubleOn];
  return totals + cards + (maxHands > 1 ? afterSplit : '');
}

function splitRules({ variant, maxHands, splitBy, hitSplitAces, resplitAces }: Rules): string[] {
  if (maxHands === 1) return ['No splitting'];
  const aces = hitSplitAces ? 'Split aces may draw' : 'Split aces get one card';
  return [
    `Split cards of one ${splitBy}, up to ${maxHands} hands${variant === 'switch' ? ' from each of the two' : ''}`,
    aces + (resplitAces && maxHands > 2 ? ' and may be split again' : ''),
  ];
}

/** Every rule of a table, a line each. */
export function ruleLines(rules: Rules): string[] {
  const { surrender, surrenderAfterHit, insurance, tieReturns, blackjackTie } = rules;
  return [
    ...variantLines(rules),
    payoutRule(rules),
    shoeRule(rules),
    dealerRule(rules),
    ...(variantOf(rules).dealerShowsBoth ? [] : [HOLE_CARD[rules.holeCard]]),
    doubleRule(rules),
    ...splitRules(rules),
    SURRENDER[surrender] + (surrender !== 'none' && surrenderAfterHit ? ', also after a hit' : ''),
    (insurance ? 'Insurance pays 2 to 1' : 'No insurance') + (offersEvenMoney(rules) ? '; even money' : ''),
    ...(tieReturns === 'all' ? [] : [tieReturns === 'half' ? 'A tie loses half the bet' : 'A tie loses']),
    ...(blackjackTie === 'push'
      ? []
      : [`Your blackjack ${blackjackTie === 'win' ? 'beats' : 'loses to'} the dealer’s`]),
  ];
}
