// How a wallet's money passes through its player's ledger.
import type { Change } from '../../store/writes/change.js';
import type { Write } from '../../store/writes/write.js';
import { type ConfirmedDebit, notingOf } from './debits.js';
import type { Credit } from './wallet-call.js';

/** A credit that a move's own request sends. If its replica dies, another still does so within two seconds. */
const CLAIMED_MS = 1400;

export interface OwedCredit extends Credit {
  playerId: string;
  walletId: string;
}

/** Adds a debit to a change, before the stakes that it pays for. */
export function addDebit({ conditions, writes }: Change, debit: ConfirmedDebit, roundId?: string): void {
  const { id, holder, amount, balance } = debit;
  const { playerId } = holder;
  conditions.push({ kind: 'transaction-pending', id, playerId });
  writes.push(
    { kind: 'end-transaction', id, playerId, state: 'done', roundId },
    { kind: 'move-chips', accountId: playerId, type: 'wallet-debit', amount, roundId, reference: id },
    notingOf(holder, balance),
  );
}

/** They go after the payouts. */
export function owingOf(credit: OwedCredit, at: string, moverId?: string): Write[] {
  const { id, playerId, amount } = credit;
  const schedule =
    playerId === moverId
      ? { attempts: 1, dueAt: new Date(Date.parse(at) + CLAIMED_MS).toISOString() }
      : { attempts: 0, dueAt: at };
  const owing: Write = { kind: 'open-transaction', ...credit, ...schedule };
  if (amount === 0) return [owing];
  const entry = {
    type: 'wallet-credit',
    amount: -amount,
    roundId: credit.roundId ?? undefined,
    reference: id,
  };
  return [owing, { kind: 'move-chips', accountId: playerId, ...entry }];
}
