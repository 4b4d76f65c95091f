import type { BlackjackClient, Currency } from 'blackjack-service/client';
import { useRef } from 'preact/hooks';
import { listCurrencies } from '../../shell/service.js';
import { type Loaded, useLoaded } from '../../shell/use-loaded.js';
import { learnCurrencies } from '../../words/money.js';

/** Asked afresh, since a colleague may have registered one. The last list outlasts a failure, and so does the page. */
export function useCurrencies(client: BlackjackClient, revision: number): Loaded<Currency[]> {
  const known = useRef<Currency[] | null>(null);
  const loaded = useLoaded(`${revision}`, async () => {
    known.current = await listCurrencies(client);
    learnCurrencies(known.current);
    return known.current;
  });
  return known.current ? { value: known.current, reload: loaded.reload } : loaded;
}
