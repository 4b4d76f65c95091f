import type { Round, Session } from 'blackjack-service/client';
import { useRef } from 'preact/hooks';
import { isIn, payoutOf } from './seats.js';
import type { Account } from './use-account.js';
import type { Dealing } from './use-dealing.js';

/** The balance without the payouts that the felt has yet to show, which would give the result away. */
export function useShownBalance(
  session: Session,
  { round, shown }: Dealing,
  { hasWallet, knowsBalance }: Account,
  playerId: string | undefined,
): number | null {
  const last = useRef(session.balance);
  const unshown: (Round | null)[] = [
    round && shown.length < round.events.length ? round : null,
    session.round?.id === round?.id ? null : session.round,
  ];
  if (session.balance === null || !knowsBalance) return (last.current = null);
  if (!hasWallet)
    return Math.max(
      0,
      unshown.reduce((left, each) => left - payoutOf(each, playerId), session.balance),
    );
  // A wallet's word may or may not have those payouts yet, so nothing can be worked out from it.
  if (!unshown.some((each) => each?.phase === 'settled' && isIn(each, playerId)))
    last.current = session.balance;
  return last.current;
}
