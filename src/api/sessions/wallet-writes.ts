// What a step of play writes for players whose money is in a wallet.
import { roundNameOf } from '../../core/books/wallet.js';
import type { RoundRecord } from '../../core/engine/record.js';
import type { Step } from '../../core/play/session-update.js';
import type { Write } from '../../store/writes/write.js';
import { type ConfirmedDebit, notingOf } from '../wallets/debits.js';
import { creditIdOf } from '../wallets/transaction-ids.js';
import type { Credit } from '../wallets/wallet-call.js';

/** A credit that a move's own request sends. If its replica dies, another still does so within two seconds. */
const CLAIMED_MS = 1400;

export interface OwedCredit extends Credit {
  playerId: string;
  walletId: string;
}

/** One for each player with a wallet, if the step settled its round. */
export function creditsOf({ session, events }: Step): OwedCredit[] {
  const { round, walletPlayers } = session;
  if (events.length === 0 || round?.phase !== 'settled') return [];
  return walletPlayers.map(({ playerId, walletId }) => {
    const name = roundNameOf(session.id, round.number);
    const own = round.seats.filter((seat) => seat.playerId === playerId);
    return {
      type: 'credit',
      id: creditIdOf(name, playerId),
      amount: own.reduce((total, { payout }) => total + (payout ?? 0), 0),
      round: name,
      roundId: round.id,
      tableId: round.tableId,
      playerId,
      walletId,
    };
  });
}

/** They go before the stakes. */
export function stakingOf(
  { id, holder, amount, balance }: ConfirmedDebit,
  { id: roundId }: RoundRecord,
): Write[] {
  const { playerId } = holder;
  return [
    { kind: 'end-transaction', id, playerId, state: 'done', roundId },
    { kind: 'move-chips', accountId: playerId, type: 'wallet-debit', amount, roundId, reference: id },
    notingOf(holder, balance),
  ];
}

/** They go after the payouts. */
export function owingOf(credit: OwedCredit, at: string, moverId: string | undefined): Write[] {
  const { id, playerId, amount, roundId } = credit;
  const schedule =
    playerId === moverId
      ? { attempts: 1, dueAt: new Date(Date.parse(at) + CLAIMED_MS).toISOString() }
      : { attempts: 0, dueAt: at };
  const owing: Write = { kind: 'open-transaction', ...credit, ...schedule };
  if (amount === 0) return [owing];
  return [
    owing,
    {
      kind: 'move-chips',
      accountId: playerId,
      type: 'wallet-credit',
      amount: -amount,
      roundId,
      reference: id,
    },
  ];
}
