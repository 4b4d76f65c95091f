import type { Restriction, Session } from 'blackjack-service/client';
import { useEffect, useRef, useState } from 'preact/hooks';
import { isBalanceKnown } from '../account/balance.js';
import type { Visitor } from '../account/visitor.js';
import { isIn } from './seats.js';
import type { LiveSession } from './use-live-session.js';

const REFRESH_MS = 5000;
/** Each read of such a player is a call to its wallet. */
const WALLET_REFRESH_MS = 30_000;

export interface Account {
  /** Whether this game's stakes come from a wallet. A tournament's chips are in none. */
  hasWallet: boolean;
  /** Until the wallet has first answered, the session's balance of 0 means nothing. */
  knowsBalance: boolean;
  /** Takes a balance from a reply, unless the session has had news since it was `asOf`. */
  noteBalance: (balance: number, asOf: Session) => void;
  restrictions: Restriction[];
  refresh: () => Promise<void>;
}

/** What no stream tells of: a restriction, and a deposit into a wallet. */
export function useAccount({ client, player }: Visitor, live: LiveSession): Account {
  const [restrictions, setRestrictions] = useState(player?.restrictions ?? []);
  const hasWallet = Boolean(player?.walletId) && !live.session.tournamentId;
  const [hasAnswered, setAnswered] = useState(player !== null && isBalanceKnown(player));
  const showsAnswer = Boolean(live.session.balance) || isIn(live.session.round, player?.id);
  if (hasWallet && showsAnswer && !hasAnswered) setAnswered(true);
  const noteBalance: Account['noteBalance'] = (balance, asOf) => {
    live.noteBalance(balance, asOf);
    setAnswered(true);
  };
  const latest = useRef(live.session);
  latest.current = live.session;
  const asking = useRef<Promise<void> | null>(null);

  const ask = async (): Promise<void> => {
    const session = latest.current;
    // What is on show stays if this fails, and the next stake finds out.
    const fresh = await client.me().catch(() => null);
    asking.current = null;
    if (!fresh) return;
    setRestrictions(fresh.restrictions);
    if (hasWallet && isBalanceKnown(fresh)) noteBalance(fresh.balance, session);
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

  return {
    hasWallet,
    knowsBalance: !hasWallet || hasAnswered || showsAnswer,
    noteBalance,
    restrictions,
    refresh,
  };
}
