import { dataOf, type Rules, type Strategy } from 'blackjack-service/client';
import { useRef } from 'preact/hooks';
import { type Loaded, useLoaded } from '../shell/use-loaded.js';
import { useDesk } from './desk.js';

const SETTLE_MS = 300;

/**
 * The strategy of exactly these rules, or nothing yet. The service works on even if its caller leaves, so a
 * question waits until the last is answered and the rules have stopped changing.
 */
export function useStrategy(asked: Rules): Loaded<Strategy | null> {
  const { client, can } = useDesk();
  const last = useRef<Promise<unknown>>(undefined);
  // The answer is for a fresh shoe.
  const rules = { ...asked, penetrationPercent: 0 };
  return useLoaded(JSON.stringify(rules), async (signal) => {
    if (!can('read')) return null;
    await Promise.allSettled([last.current, new Promise((resolve) => setTimeout(resolve, SETTLE_MS))]);
    signal.throwIfAborted();
    const answer = dataOf(client.api.POST('/v1/analysis/strategy', { body: { rules } }));
    last.current = answer;
    return answer;
  });
}
