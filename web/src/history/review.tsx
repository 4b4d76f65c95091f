import { type Action, type GradedDecision, isProblem, type Review } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { WhenLoaded } from '../shell/notice.js';
import type { Loaded } from '../shell/use-loaded.js';
import { locale, t } from '../words/language.js';
import type { Money } from '../words/money.js';
import { useMoney } from '../words/money-context.js';
import { actionName } from '../words/names.js';
import { signedPercent } from '../words/numbers.js';

/** An average, so not a whole number of units. It is rounded to a currency's smallest, or to a tenth of a chip. */
function costText(cost: number, money: Money): string {
  const stepsInUnit = money.currency ? 1 : 10;
  const steps = Math.round(cost * stepsInUnit);
  const shown = Math.max(1, steps) / stepsInUnit;
  const amount = money.currency ? money.text(shown) : t('history.costInChips', { cost: shown });
  return steps > 0 ? amount : t('history.costUnder', { amount });
}

export function Grade({ best, cost }: GradedDecision): JSX.Element {
  const money = useMoney();
  if (cost === 0) return <span class="good">{t('history.bestPlay')}</span>;
  return (
    <span class="unsure">
      {t('history.betterPlay', { action: actionName(best), cost: costText(cost, money) })}
    </span>
  );
}

export function ActionValues({ ev }: GradedDecision): JSX.Element {
  const values = Object.entries(ev)
    .sort(([, one], [, other]) => other - one)
    .map(([action, value]) => `${actionName(action as Action)}\u00a0${signedPercent(value, 1)}`);
  const list = new Intl.ListFormat(locale(), { type: 'unit', style: 'short' }).format(values);
  return <span class="quiet">{t('history.expected', { values: list })}</span>;
}

/** With `ownSeats`, other players' decisions do not count. */
function summaryOf(review: Review, ownSeats: number[], money: Money): string {
  const own = ownSeats.length > 0;
  const decisions = review.decisions.filter(({ seat }) => !own || ownSeats.includes(seat));
  if (decisions.length === 0) return t('history.nothingToGrade');
  const mistakes = decisions.filter(({ cost }) => cost > 0);
  if (mistakes.length === 0) return t('history.allBest', { own });
  const total = mistakes.reduce((sum, { cost }) => sum + cost, 0);
  const cost = costText(total, money);
  return t('history.gaveUp', { own, cost, mistakes: mistakes.length, decisions: decisions.length });
}

export function ReviewSummary({
  review,
  inTournament,
  ownSeats,
}: {
  review: Loaded<Review | null>;
  inTournament: boolean;
  ownSeats: number[];
}): JSX.Element {
  const money = useMoney();
  if (isProblem(review.error, 'forbidden'))
    return (
      <p class="quiet">{t(inTournament ? 'history.gradedAfterTournament' : 'history.gradedAfterShoe')}</p>
    );
  return (
    <WhenLoaded loaded={review}>{(value) => value && <p>{summaryOf(value, ownSeats, money)}</p>}</WhenLoaded>
  );
}
