import type { BlackjackClient, Currency, CurrentKey, Scope } from 'blackjack-service/client';
import { createContext } from 'preact';
import { useContext, useEffect, useRef } from 'preact/hooks';
import { type Loaded, useLoaded } from '../shell/use-loaded.js';
import { inFilterWords } from './forms/refusals.js';
import type { Job } from './jobs/job.js';

/** What every part of the office shares. */
export interface Desk {
  client: BlackjackClient;
  ownKey: CurrentKey;
  /** All that are registered. `Money` knows each of them. */
  currencies: Currency[];
  can: (...scopes: Scope[]) => boolean;
  start: (job: Job) => void;
  /** Rises whenever what is on show may be out of date. */
  revision: number;
  refresh: () => void;
}

export const DeskContext = createContext<Desk | null>(null);

export const useDesk = (): Desk => useContext(DeskContext)!;

export const at = (id: string): { path: { id: string } } => ({ path: { id } });

/** As `useLoaded`, and loads again after each job and each refresh. */
export function useFresh<Value>(key: string, load: () => Promise<Value>): Loaded<Value> {
  const { revision } = useDesk();
  const first = useRef(revision);
  const loaded = useLoaded(key, async () => {
    try {
      return await load();
    } catch (error) {
      throw inFilterWords(error);
    }
  });
  useEffect(() => {
    if (revision !== first.current) loaded.reload();
  }, [revision]);
  return loaded;
}
