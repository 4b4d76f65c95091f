import type { Action, Session } from 'blackjack-service/client';
import { locale, t } from '../words/language.js';
import type { Money } from '../words/money.js';
import { actionName } from '../words/names.js';

/** Why the player cannot pay in full for what the rules allow, if that is so. */
export function shortfallText({ shortfall }: Session, money: Money): string | null {
  if (!shortfall) return null;
  // A double and a split of one hand cost the same, and insurance is decided alone.
  const [needed] = Object.values(shortfall.needs);
  const actions = Object.keys(shortfall.needs) as Action[];
  return t(`table.shortfall-${shortfall.cause}`, {
    actions: new Intl.ListFormat(locale(), { type: 'disjunction' }).format(actions.map(actionName)),
    insuring: actions.includes('insurance'),
    needed: money.text(needed),
    left: money.text(shortfall.left),
  });
}
