import { isProblem } from 'blackjack-service/client';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Visitor } from '../account/visitor.js';
import type { LiveSession } from './use-live-session.js';

/**
 * A wallet tells nobody of a deposit, so its balance is taken from a refused stake, and asked for when the player
 * comes back to the page. Gives the move's `error`, until a deposit has outdated it.
 */
export function useWalletBalance({ client, player }: Visitor, live: LiveSession, error: unknown): unknown {
  // A tournament's chips are in no wallet.
  const hasWallet = Boolean(player?.walletId) && !live.session.tournamentId;
  const shortAt = hasWallet && isProblem(error, 'insufficient-funds') ? error.problem.balance : undefined;
  const [outdated, setOutdated] = useState<unknown>(null);
  const isAsking = useRef(false);

  useEffect(() => {
    if (shortAt !== undefined) live.noteBalance(shortAt, live.session);
  }, [error]);

  useEffect(() => {
    if (!hasWallet) return;
    const ask = async (): Promise<void> => {
      // Coming back to a tab fires both events.
      if (document.hidden || isAsking.current) return;
      isAsking.current = true;
      // The last word stays on show if this fails, and the next stake finds out.
      const fresh = await client.me().catch(() => null);
      isAsking.current = false;
      if (!fresh) return;
      live.noteBalance(fresh.balance, live.session);
      if (shortAt !== undefined && fresh.balance > shortAt) setOutdated(error);
    };
    const onReturn = (): void => void ask();
    addEventListener('focus', onReturn);
    document.addEventListener('visibilitychange', onReturn);
    return () => {
      removeEventListener('focus', onReturn);
      document.removeEventListener('visibilitychange', onReturn);
    };
  }, [live.session, error]);

  return error === outdated ? null : error;
}
