// Turns requests into questions for the analysis, and refuses those that no table could pose.
import { BadSystemError, DEFAULT_SYSTEM, type Tags, tagsOf } from '../../core/analysis/counting/systems.js';
import { lastsARound } from '../../core/analysis/deals.js';
import type { HandQuestion } from '../../core/analysis/hand-question.js';
import { freshCounts } from '../../core/analysis/unseen.js';
import { type Card, parseCard, valueOf } from '../../core/engine/card.js';
import { completeRules, paysBonuses, ruleConflicts, type Rules } from '../../core/engine/rules.js';
import { variantOf } from '../../core/engine/variants/index.js';
import { invalidRequest } from '../../core/problems/problem.js';
import type { HandQuestionDto } from './odds.dto.js';

export function allowedRules(changes: Partial<Rules> | undefined): Rules {
  const rules = completeRules(changes);
  const errors = ruleConflicts(rules).map(({ rule, detail }) => ({ pointer: `/rules/${rule}`, detail }));
  if (errors.length > 0) throw invalidRequest(...errors);
  return rules;
}

export function allowedShoe(rules: Rules, remaining: number[]): number[] {
  const errors = freshCounts(rules).flatMap((most, index) =>
    remaining[index] > most
      ? { pointer: `/remaining/${index}`, detail: `must be at most ${most} with decks ${rules.decks}` }
      : [],
  );
  if (errors.length > 0) throw invalidRequest(...errors);
  if (lastsARound(rules, remaining)) return remaining;
  throw invalidRequest({
    pointer: '/remaining',
    detail: 'is impossible: too few cards remain to be sure of finishing the round',
  });
}

export function allowedTags(system: string | unknown[] = DEFAULT_SYSTEM): Tags {
  try {
    return tagsOf(system);
  } catch (error) {
    throw error instanceof BadSystemError
      ? invalidRequest({ pointer: '/system', detail: error.message })
      : error;
  }
}

function definedOnly(changes: Partial<Rules> = {}): Partial<Rules> {
  return Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
}

const valueOfName = ([rank]: string): number => valueOf(parseCard(`${rank}S`));

/** The cards among `names` that have a suit. */
function suitedCards(rules: Rules, names: string[], pointer: string): Card[] {
  const { deck, name: game } = variantOf(rules);
  const suited = names.filter((name) => name.length === 2);
  const missing = suited.find((name) => !deck.includes(parseCard(name)));
  if (missing)
    throw invalidRequest({ pointer, detail: `is impossible: a deck of ${game} has no ${missing}` });
  return suited.map(parseCard);
}

export function handQuestionOf(dto: HandQuestionDto, tableRules?: Rules): HandQuestion {
  const { cards, upcard, remaining, dealerSecondCard, doubles, freeHand, otherCards, switched } = dto;
  const rules = allowedRules({ ...tableRules, ...definedOnly(dto.rules) });
  const suited = {
    held: suitedCards(rules, cards, '/cards'),
    dealer: suitedCards(rules, [upcard], '/upcard'),
  };
  return {
    rules,
    phase: dto.phase,
    afterSplit: dto.afterSplit,
    cards: cards.map(valueOfName),
    upcard: valueOfName(upcard),
    remaining,
    sameRank: cards[0][0] === cards[1][0],
    // Without suits, hands that differ in nothing else share an answer.
    suited: paysBonuses(rules) ? suited : undefined,
    dealerSecondCard: dealerSecondCard === undefined ? undefined : valueOfName(dealerSecondCard),
    doubles,
    freeHand,
    otherCards: otherCards?.map(valueOfName),
    switched,
  };
}
