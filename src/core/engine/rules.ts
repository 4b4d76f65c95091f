import { RULE_CHOICES, RULE_RANGES, type Rules } from './rule-values.js';
import { variantOf } from './variants/index.js';

export { RULE_CHOICES, RULE_RANGES, type Rules };

export const DEFAULT_RULES: Readonly<Rules> = {
  decks: 6,
  penetrationPercent: 0,
  dealerHitsSoft17: false,
  blackjackPays: '3:2',
  holeCard: 'peek',
  doubleOn: 'any',
  doubleAfterSplit: true,
  doubleAnyCards: false,
  splitBy: 'value',
  maxHands: 4,
  resplitAces: false,
  hitSplitAces: false,
  surrender: 'late',
  surrenderAfterHit: false,
  insurance: true,
  evenMoney: true,
  tieReturns: 'all',
  blackjackTie: 'push',
  variant: 'classic',
  charlieCards: 0,
  maxDoubles: 1,
};

export const RULE_NAMES = Object.keys(DEFAULT_RULES) as (keyof Rules)[];

export const RULE_DESCRIPTIONS: Readonly<Record<keyof Rules, string>> = {
  decks: 'Decks in the shoe.',
  penetrationPercent: 'The share of the shoe dealt before it is retired; 0 shuffles for every round.',
  dealerHitsSoft17: 'Whether the dealer draws to a soft 17.',
  blackjackPays: 'What a blackjack wins.',
  holeCard: 'Whether the dealer checks for blackjack before play and, if not, what a blackjack takes.',
  doubleOn: 'The hard totals that may be doubled.',
  doubleAfterSplit: 'Whether a split hand may be doubled.',
  doubleAnyCards: 'Whether three or more cards may be doubled.',
  splitBy: 'What makes a pair: by value, a jack and a queen are one.',
  maxHands: 'The hands that one seat can split into; 1 forbids splitting.',
  resplitAces: 'Whether split aces may be split again.',
  hitSplitAces: 'Whether split aces play like any split hand, instead of taking one card.',
  surrender: 'Early surrender holds against a dealer blackjack; late does not.',
  surrenderAfterHit: 'Whether three or more cards may be surrendered.',
  insurance: 'Whether insurance is offered against an ace.',
  evenMoney: 'Whether even money is offered, where blackjack pays 3:2 or better.',
  tieReturns: 'How much of the stake equal totals give back.',
  blackjackTie: "What a blackjack gets against the dealer's blackjack.",
  variant: 'The game. It sets the defaults of the other rules.',
  charlieCards:
    'A hand of so many cards, 5 to 7, wins unless it is bust; 0 for never. Classic and Free Bet only.',
  maxDoubles: 'How often one hand may be doubled. More than once in Spanish 21 only.',
};

export const BLACKJACK_ODDS: Readonly<Record<Rules['blackjackPays'], { win: number; per: number }>> = {
  '3:2': { win: 3, per: 2 },
  '6:5': { win: 6, per: 5 },
  '7:5': { win: 7, per: 5 },
  '1:1': { win: 1, per: 1 },
  '2:1': { win: 2, per: 1 },
};

export const TIE_SHARE: Readonly<Record<Rules['tieReturns'], number>> = { all: 1, half: 0.5, none: 0 };

export const MAX_SEATS = 7;

/** Fills in the variant's defaults, always in the same key order. */
export function completeRules(changes: Partial<Rules> = {}): Rules {
  const { defaults } = variantOf({ variant: changes.variant ?? DEFAULT_RULES.variant });
  const rules: Record<keyof Rules, unknown> = { ...DEFAULT_RULES };
  for (const name of RULE_NAMES) rules[name] = changes[name] ?? defaults[name] ?? rules[name];
  return rules as Rules;
}

/** The rules that have a value which their variant does not allow. */
export function ruleConflicts(rules: Rules): { rule: keyof Rules; detail: string }[] {
  const { only, name } = variantOf(rules);
  return RULE_NAMES.flatMap((rule) => {
    const allowed: readonly unknown[] | undefined = only[rule];
    if (!allowed || allowed.includes(rules[rule])) return [];
    return { rule, detail: `must be ${allowed.join(' or ')} in ${name}, not ${rules[rule]}` };
  });
}

function isValueOf(rule: keyof Rules, value: unknown): boolean {
  if (rule in RULE_CHOICES)
    return (RULE_CHOICES[rule as keyof typeof RULE_CHOICES] as readonly unknown[]).includes(value);
  if (!(rule in RULE_RANGES)) return typeof value === 'boolean';
  const { min, max } = RULE_RANGES[rule as keyof typeof RULE_RANGES];
  return Number.isInteger(value) && (value as number) >= min && (value as number) <= max;
}

/** Whether a table could have these rules, which may come from a file. */
export function arePlayable(rules: Rules): boolean {
  return RULE_NAMES.every((rule) => isValueOf(rule, rules[rule])) && ruleConflicts(rules).length === 0;
}

export function offersEvenMoney(rules: Rules): boolean {
  const { win, per } = BLACKJACK_ODDS[rules.blackjackPays];
  return rules.evenMoney && win / per >= 1.5;
}

export function paysBonuses(rules: Rules): boolean {
  return variantOf(rules).bonusOf !== null;
}

/** Whether so many cards win by their number, if they are not bust. */
export function makesCharlie(rules: Rules, cardCount: number): boolean {
  return cardCount === rules.charlieCards;
}

export function dealerDraws(rules: Rules, total: number, soft: boolean): boolean {
  return total < 17 || (total === 17 && soft && rules.dealerHitsSoft17);
}

/** Whether a shoe that has dealt so many cards is retired when the round ends. */
export function reachesCutCard(cardsDealt: number, shoeSize: number, penetrationPercent: number): boolean {
  return cardsDealt * 100 >= shoeSize * penetrationPercent;
}

/** What every bet must be a multiple of, so that no stake or payout is ever a fraction of a chip. */
export function smallestBetStep(rules: Rules): number {
  const { per } = BLACKJACK_ODDS[rules.blackjackPays];
  const insuresHalf = rules.insurance && variantOf(rules).startingHands === 1;
  const halvesBets =
    paysBonuses(rules) || insuresHalf || rules.surrender !== 'none' || rules.tieReturns === 'half';
  return halvesBets && per % 2 === 1 ? per * 2 : per;
}
