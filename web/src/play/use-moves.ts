import { type BlackjackClient, isProblem } from 'blackjack-service/client';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { serviceTime } from '../shell/service.js';
import { type Task, useTask } from '../shell/use-task.js';
import type { Account } from './use-account.js';
import type { LiveSession } from './use-live-session.js';

const SLOW_MS = 2000;
/** `setTimeout` fires at once beyond this. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export interface Moves extends Task {
  /** The request under way has had no answer for a while. */
  isSlow: boolean;
}

/**
 * The player's requests, one at a time. A refusal is shown only while its cause lasts: until the `situation` is
 * another, the balance that was too low has risen, or the time that it named has come.
 */
export function useMoves(
  client: BlackjackClient,
  live: LiveSession,
  account: Account,
  situation: string,
): Moves {
  const task = useTask();
  const { busy, error } = task;
  const { session } = live;
  const problem = isProblem(error) ? error.problem : null;

  /** Some refusals tell of a change, which must be on show first, or news of it would outdate them. */
  const catchUp = async (refusal: unknown): Promise<never> => {
    if (isProblem(refusal, 'insufficient-funds')) account.noteBalance(refusal.problem.balance ?? 0, session);
    else if (isProblem(refusal, 'player-restricted')) await account.refresh();
    else if (isProblem(refusal) && refusal.status === 409 && refusal.code !== 'reality-check-due')
      await client.getSession(session.id).then(live.accept, () => {});
    throw refusal;
  };

  const [outdated, setOutdated] = useState<unknown>(null);
  const refusedIn = useMemo(() => situation, [error]);
  const hasMore = problem?.code === 'insufficient-funds' && (session.balance ?? 0) > (problem.balance ?? 0);
  // A reality check is for the player to answer, however the table moves on.
  const hasMovedOn = situation !== refusedIn && problem?.code !== 'reality-check-due';
  if (error && error !== outdated && (hasMore || hasMovedOn)) setOutdated(error);
  useEffect(() => {
    const end = problem?.resetsAt ?? problem?.startsAt;
    if (!end) return;
    const wait = Math.min(Date.parse(end) - serviceTime(), LONGEST_TIMER_MS);
    const timer = setTimeout(() => setOutdated(error), wait);
    return () => clearTimeout(timer);
  }, [error]);

  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    setSlow(false);
    if (!busy) return;
    const timer = setTimeout(() => setSlow(true), SLOW_MS);
    return () => clearTimeout(timer);
  }, [busy]);

  return {
    busy,
    isSlow: busy && isSlow,
    error: error === outdated ? null : error,
    run: (work) => task.run(() => work().catch(catchUp)),
  };
}
