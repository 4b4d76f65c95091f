import { type Action, type GradedDecision, isProblem, type Review } from 'blackjack-service/client';
import type { JSX } from 'preact';
import { WhenLoaded } from '../shell/notice.js';
import type { Loaded } from '../shell/use-loaded.js';
import { actionName } from '../words/names.js';
import { counted, signedPercent } from '../words/numbers.js';

/** An average, so not a whole number of chips. */
function costText(cost: number): string {
  return cost < 0.05 ? 'under 0.1 chips' : counted(Math.round(cost * 10) / 10, 'chip');
}

export function Grade({ best, cost }: GradedDecision): JSX.Element {
  if (cost === 0) return <span class="good">Best play.</span>;
  return (
    <span class="unsure">
      Best was {actionName(best)}: this gave up {costText(cost)} on average.
    </span>
  );
}

export function ActionValues({ ev }: GradedDecision): JSX.Element {
  const values = Object.entries(ev)
    .sort(([, one], [, other]) => other - one)
    .map(([action, value]) => `${actionName(action as Action)}\u00a0${signedPercent(value, 1)}`);
  return <span class="quiet">Expected, of the bet: {values.join(', ')}</span>;
}

function summaryOf(decisions: GradedDecision[], whose: string): string {
  if (decisions.length === 0) return 'There was no decision to grade.';
  const mistakes = decisions.filter(({ cost }) => cost > 0);
  if (mistakes.length === 0) return `${whose} play was the best, for the cards that had been seen.`;
  const cost = costText(mistakes.reduce((sum, { cost }) => sum + cost, 0));
  return `${whose} play gave up ${cost} on average, in ${mistakes.length} of ${counted(decisions.length, 'decision')}.`;
}

/** With `ownSeats`, other players' decisions do not count. */
export function ReviewSummary({
  review,
  inTournament,
  ownSeats,
}: {
  review: Loaded<Review | null>;
  inTournament: boolean;
  ownSeats: number[];
}): JSX.Element {
  if (isProblem(review.error, 'forbidden'))
    return (
      <p class="quiet">
        {inTournament
          ? 'Decisions are graded once the tournament has ended.'
          : 'This table gives no advice, so decisions are graded once the shoe is retired.'}
      </p>
    );
  const summary = ({ decisions }: Review): string =>
    ownSeats.length > 0
      ? summaryOf(
          decisions.filter(({ seat }) => ownSeats.includes(seat)),
          'Your',
        )
      : summaryOf(decisions, 'The');
  return <WhenLoaded loaded={review}>{(value) => value && <p>{summary(value)}</p>}</WhenLoaded>;
}
