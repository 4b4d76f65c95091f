import type { Action, AutomaticCause, Bonus, Outcome, Rules, SideBetType } from 'blackjack-service/client';
import { parseCard } from '../../../src/core/engine/card.js';
import { handOf } from '../../../src/core/engine/hand.js';
import { t, type TextKey } from './language.js';
import english from './languages/en.json';

/** A code with no text, such as one in a damaged record, stands for itself. */
function nameOf(kind: string, code: string): string {
  const name = `${kind}-${code}`;
  return name in english.names ? t(`names.${name}` as TextKey) : code;
}

function codesOf<Code>(kind: string): Code[] {
  const names = Object.keys(english.names).filter((name) => name.startsWith(`${kind}-`));
  return names.map((name) => name.slice(kind.length + 1) as Code);
}

export const ACTIONS = codesOf<Action>('action');
export const OUTCOMES = codesOf<Outcome>('outcome');

export const actionName = (action: Action): string => nameOf('action', action);
export const bonusName = (bonus: Bonus): string => nameOf('bonus', bonus);
/** Why the table decided for a player. */
export const causeName = (cause: AutomaticCause): string => nameOf('cause', cause);
/** A side bet's line, such as `straight-flush`. */
export const lineText = (line: string): string => nameOf('line', line);
/** The kind of outcome. A settled hand takes `resultName`. */
export const outcomeName = (outcome: Outcome): string => nameOf('outcome', outcome);
export const stakeName = (stake: SideBetType | 'insurance'): string => nameOf('stake', stake);
export const shortStakeName = (stake: SideBetType | 'insurance'): string => nameOf('short', stake);
export const suitName = (suit: string): string => nameOf('suit', suit);
export const variantName = (variant: Rules['variant']): string => nameOf('variant', variant);

/** Equal totals are recorded as `push` even where the table keeps the bet, or half of it. */
export function resultName(outcome: Outcome, bet: number, payout: number): string {
  if (outcome !== 'push' || payout >= bet) return outcomeName(outcome);
  return t(payout > 0 ? 'names.tieHalfLost' : 'names.tieLost');
}

export function cardText([rank, suit]: string): string {
  return t('names.card', { rank, suit: suitName(suit) });
}

export function totalText(cards: string[]): string {
  const { total, soft } = handOf(cards.map(parseCard));
  return soft && total < 21 && cards.length > 1 ? t('names.softTotal', { total }) : `${total}`;
}
