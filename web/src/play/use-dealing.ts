import { type BlackjackClient, dataOf, type Round, type Session } from 'blackjack-service/client';
import { useEffect, useState } from 'preact/hooks';
import type { RoundEvent } from '../felt/scene.js';
import { isIn } from './seats.js';

const PAUSE_BEFORE_MS: Partial<Record<RoundEvent['type'], number>> = {
  card: 260,
  'hole-card-dealt': 260,
  'dealer-card': 420,
  'hole-card-revealed': 450,
  payout: 200,
};
/** A turn's timer runs while the cards are dealt, so a long deal is hurried. */
const HURRY_BEYOND_EVENTS = 8;
/** Another player may bet the moment that a round is paid. */
const RESULT_STAYS_MS = 1800;

export interface Dealing {
  /** The round on the felt, which may be behind the session's. */
  round: Round | null;
  shown: RoundEvent[];
  caughtUp: boolean;
}

function pauseBefore([next, ...rest]: RoundEvent[]): number {
  return (PAUSE_BEFORE_MS[next.type] ?? 0) / (rest.length > HURRY_BEYOND_EVENTS ? 2 : 1);
}

/** Lets a round's events out one at a time. What had happened before the page opened is shown at once. */
export function useDealing(
  { api }: BlackjackClient,
  { round: latest, shared }: Session,
  playerId: string | undefined,
): Dealing {
  const [state, setState] = useState({ round: latest, count: latest?.events.length ?? 0 });
  const isLatest = state.round?.id === latest?.id;
  const round = isLatest ? latest : state.round;
  const events = round?.events ?? [];
  const waiting = events.slice(state.count);

  // The next round can open before news of this one's end has come, and the player must see its result.
  const lacksEnd = !isLatest && round?.phase !== 'settled' && isIn(round, playerId);
  useEffect(() => {
    if (!lacksEnd) return;
    void dataOf(api.GET('/v1/rounds/{id}', { params: { path: { id: round!.id } } }))
      .catch(() => null)
      .then((ended) =>
        setState(({ count }) =>
          ended?.phase === 'settled' ? { round: ended, count } : { round: null, count: 0 },
        ),
      );
  }, [lacksEnd]);

  useEffect(() => {
    if (lacksEnd || (waiting.length === 0 && (isLatest || !round))) return;
    const still = matchMedia('(prefers-reduced-motion: reduce)').matches || document.hidden;
    const timer =
      waiting.length > 0
        ? setTimeout(
            () => setState((known) => ({ ...known, count: still ? events.length : known.count + 1 })),
            still ? 0 : pauseBefore(waiting),
          )
        : setTimeout(() => setState({ round: null, count: 0 }), shared ? RESULT_STAYS_MS : 0);
    return () => clearTimeout(timer);
  }, [round?.id, state.count, waiting.length > 0, isLatest, lacksEnd]);

  // The felt keeps the newest news of its round, to finish dealing it when the session has moved on.
  if (latest && state.round !== latest && (isLatest || !state.round)) setState({ ...state, round: latest });

  return { round, shown: events.slice(0, state.count), caughtUp: isLatest && waiting.length === 0 };
}
