import type { Restriction } from 'blackjack-service/client';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Visitor } from '../account/visitor.js';
import type { LiveSession } from './use-live-session.js';

const REFRESH_MS = 5000;
/** Each read of such a player is a call to its wallet. */
const WALLET_REFRESH_MS = 30_000;

export interface Account {
  /** Whether this game's stakes come from a wallet. A tournament's chips are in none. */
  hasWallet: boolean;
  restrictions: Restriction[];
  refresh: () => Promise<void>;
}

/** What no stream tells of: a restriction, and a deposit into a wallet. */
export function useAccount({ client, player }: Visitor, live: LiveSession): Account {
  const [restrictions, setRestrictions] = useState(player?.restrictions ?? []);
  const hasWallet = Boolean(player?.walletId) && !live.session.tournamentId;
  const latest = useRef(live);
  latest.current = live;
  const asking = useRef<Promise<void> | null>(null);

  const ask = async (): Promise<void> => {
    const { session, noteBalance } = latest.current;
    // What is on show stays if this fails, and the next stake finds out.
    const fresh = await client.me().catch(() => null);
    asking.current = null;
    if (!fresh) return;
    setRestrictions(fresh.restrictions);
    if (hasWallet) noteBalance(fresh.balance, session);
  };
  // Coming back to a tab fires two events.
  const refresh = (): Promise<void> => (asking.current ??= ask());

  const isOpen = live.session.status === 'open';
  useEffect(() => {
    if (!player || !isOpen) return;
    const whenSeen = (): unknown => document.hidden || refresh();
    void refresh();
    const timer = setInterval(whenSeen, player.walletId ? WALLET_REFRESH_MS : REFRESH_MS);
    const events = hasWallet ? ['focus', 'visibilitychange'] : [];
    for (const type of events) addEventListener(type, whenSeen);
    return () => {
      clearInterval(timer);
      for (const type of events) removeEventListener(type, whenSeen);
    };
  }, [isOpen]);

  return { hasWallet, restrictions, refresh };
}
