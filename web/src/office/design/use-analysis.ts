import { dataOf, type Exposure, type Rules, type Strategy } from 'blackjack-service/client';
import { useRef } from 'preact/hooks';
import { type Loaded, useLoaded } from '../../shell/use-loaded.js';
import { useDesk } from '../desk.js';
import { askExposure, type Stakes, stakesOf } from './beatable.js';

const STRATEGY_PAUSE_MS = 300;
/** Longer, since limits are typed a digit at a time and an answer takes seconds. */
const EXPOSURE_PAUSE_MS = 700;

/**
 * The answer to exactly this question, or nothing yet. The service works on even if its caller leaves, so a
 * question waits until the last is answered and the design has stopped changing.
 */
function useAnswer<Question, Answer>(
  question: Question | null,
  pauseMs: number,
  ask: (question: Question) => Promise<Answer>,
): Loaded<Answer | null> {
  const last = useRef<Promise<unknown>>(undefined);
  return useLoaded(JSON.stringify(question), async (signal) => {
    if (question === null) return null;
    await Promise.allSettled([last.current, new Promise((resolve) => setTimeout(resolve, pauseMs))]);
    signal.throwIfAborted();
    const answer = ask(question);
    last.current = answer;
    return answer;
  });
}

/** Null for a key that may not ask. */
export function useStrategy(asked: Rules): Loaded<Strategy | null> {
  const { client, can } = useDesk();
  // The answer is for a fresh shoe.
  return useAnswer(can('read') ? { ...asked, penetrationPercent: 0 } : null, STRATEGY_PAUSE_MS, (rules) =>
    dataOf(client.api.POST('/v1/analysis/strategy', { body: { rules } })),
  );
}

/** Null while there is no table to judge. */
export function useExposure(table: Stakes | undefined): Loaded<Exposure | null> {
  const { client } = useDesk();
  return useAnswer(table ? stakesOf(table) : null, EXPOSURE_PAUSE_MS, (stakes) =>
    askExposure(client, stakes),
  );
}
