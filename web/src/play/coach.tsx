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
import { actionName, totalText } from '../words/names.js';
import { chips } from '../words/numbers.js';

/** A smaller cost, in chips, would be shown as nothing. */
const LEAST_COST = 0.05;

export function givesAdvice({ advice }: Table, { sandbox, shared, tournamentId }: Session): boolean {
  return !tournamentId && (advice || (sandbox && !shared));
}

const costText = (cost: number): string => chips(Number(cost.toFixed(cost < 10 ? 1 : 0)));

function mistakeText(
  { events }: Round,
  { sequence, seat, hand, action, best, cost }: GradedDecision,
): string {
  const { hands } = sceneAfter(events.slice(0, sequence - 1)).seats.get(seat)!;
  const isOfSeat = /switch|insurance/.test(action);
  const on = isOfSeat ? '' : ` on ${totalText(hands.find(({ id }) => id === hand)!.cards)}`;
  return `${actionName(action)}${on} cost ${costText(cost)} on average. Best: ${actionName(best)}.`;
}

interface CoachProps {
  client: BlackjackClient;
  round: Round;
  playerId: string;
}

/** Names the player's dearest mistake in a settled round, if it made one. */
export function Coach({ client, round, playerId }: CoachProps): JSX.Element {
  const isOwn = ({ seat }: { seat: number }): boolean =>
    round.seats.some((staked) => staked.seat === seat && staked.playerId === playerId);
  const { value: review } = useLoaded(round.id, async (signal) => {
    if (!round.events.some((event) => event.type === 'action' && isOwn(event))) return null;
    return dataOf(client.api.GET('/v1/rounds/{id}/review', { params: { path: { id: round.id } }, signal }));
  });
  const [worst, ...others] = (review?.decisions ?? [])
    .filter((decision) => isOwn(decision) && decision.cost >= LEAST_COST)
    .sort((a, b) => b.cost - a.cost);
  const rest = others.reduce((total, { cost }) => total + cost, 0);
  const more = others.length === 1 ? 'Another mistake' : `${others.length} more mistakes`;
  return (
    <p class="hint coach" aria-live="polite">
      {worst && mistakeText(round, worst)}
      {others.length > 0 && ` ${more} cost ${costText(rest)}.`}
    </p>
  );
}
