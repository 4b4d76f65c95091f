import type { BlackjackClient, Session } from 'blackjack-service/client';
import { useEffect, useState } from 'preact/hooks';
import { pollSession } from './poll-session.js';
import { useStreamTurn } from './use-stream-turn.js';

export interface LiveSession {
  session: Session;
  connected: boolean;
  /** Why news of the session has ended for good. */
  error: unknown;
  /** Takes a reply, which may come before or after the stream's news of the same change. */
  accept: (session: Session) => void;
  /** Takes a balance from another reply, unless the session has had news since it was `asOf`. */
  noteBalance: (balance: number, asOf: Session) => void;
}

export function useLiveSession(client: BlackjackClient, first: Session): LiveSession {
  const [session, setSession] = useState(first);
  const [connected, setConnected] = useState(true);
  const [error, setError] = useState<unknown>(null);
  // The stream repeats a version when the balance changes, so only it may replace one.
  const accept = (reply: Session): void =>
    setSession((known) => (reply.version > known.version ? reply : known));
  const noteBalance: LiveSession['noteBalance'] = (balance, asOf) =>
    setSession((known) =>
      known.version === asOf.version && known.balance === asOf.balance ? { ...known, balance } : known,
    );

  const hasStream = useStreamTurn();
  useEffect(() => {
    const controller = new AbortController();
    const follow = async (): Promise<void> => {
      const options = { signal: controller.signal, onConnection: setConnected };
      const news = hasStream ? client.watch(first.id, options) : pollSession(client, first, options);
      for await (const next of news) setSession((known) => (next.version >= known.version ? next : known));
    };
    follow().catch(setError);
    return () => controller.abort();
  }, [first.id, hasStream]);

  return { session, connected, error, accept, noteBalance };
}
