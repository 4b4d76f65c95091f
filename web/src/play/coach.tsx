import {
  type BlackjackClient,
  dataOf,
  type GradedDecision,
  type Round,
  type Session,
  type Table,
} from 'blackjack-service/client';
import type { JSX } from 'preact';
import { sceneAfter } from '../felt/scene.js';
import { useLoaded } from '../shell/use-loaded.js';
import { t } from '../words/language.js';
import type { Money } from '../words/money.js';
import { useMoney } from '../words/money-context.js';
import { actionName, totalText } from '../words/names.js';
import { numberText } from '../words/numbers.js';

/** A smaller cost would be shown as nothing. */
const leastCost = ({ currency }: Money): number => (currency ? 0.5 : 0.05);

export function givesAdvice({ advice }: Table, { sandbox, shared, tournamentId }: Session): boolean {
  return !tournamentId && (advice || (sandbox && !shared));
}

/** A few plain chips are shown to a tenth, which money has no way to write. */
function costText(cost: number, money: Money): string {
  return !money.currency && cost < 10 ? numberText(cost, { maximumFractionDigits: 1 }) : money.text(cost);
}

function mistakeText({ events }: Round, decision: GradedDecision, money: Money): string {
  const { sequence, seat, hand, action, best, cost } = decision;
  const values = { action: actionName(action), best: actionName(best), cost: costText(cost, money) };
  if (/switch|insurance/.test(action)) return t('table.mistake', values);
  const { hands } = sceneAfter(events.slice(0, sequence - 1)).seats.get(seat)!;
  return t('table.mistakeOn', { ...values, total: totalText(hands.find(({ id }) => id === hand)!.cards) });
}

interface CoachProps {
  client: BlackjackClient;
  round: Round;
  playerId: string;
}

/** Names the player's dearest mistake in a settled round, if it made one. */
export function Coach({ client, round, playerId }: CoachProps): JSX.Element {
  const money = useMoney();
  const isOwn = ({ seat }: { seat: number }): boolean =>
    round.seats.some((staked) => staked.seat === seat && staked.playerId === playerId);
  const { value: review } = useLoaded(round.id, async (signal) => {
    if (!round.events.some((event) => event.type === 'action' && isOwn(event))) return null;
    return dataOf(client.api.GET('/v1/rounds/{id}/review', { params: { path: { id: round.id } }, signal }));
  });
  const [worst, ...others] = (review?.decisions ?? [])
    .filter((decision) => isOwn(decision) && decision.cost >= leastCost(money))
    .sort((a, b) => b.cost - a.cost);
  const rest = others.reduce((total, { cost }) => total + cost, 0);
  return (
    <p class="hint coach" aria-live="polite">
      {worst && mistakeText(round, worst, money)}
      {others.length > 0 &&
        ` ${t('table.moreMistakes', { count: others.length, cost: costText(rest, money) })}`}
    </p>
  );
}
