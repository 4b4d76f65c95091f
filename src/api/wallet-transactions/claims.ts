// What the rest of the history says that a wallet's transaction must be. The reconciliation and the audit share it.
import { difference, showId } from '../../core/audit/difference.js';
import type { LedgerLine } from '../../core/audit/journal-entry.js';
import type { Payment } from '../../core/audit/tournaments-check.js';
import { referenceOf } from '../../core/books/tournament.js';
import { roundNameOf } from '../../core/books/wallet.js';
import type { RoundRecord } from '../../core/engine/record.js';
import { creditIdOf, rollbackIdOf } from '../wallets/transaction-ids.js';
import type { TransactionDto } from './transactions.dto.js';

type Certain = 'id' | 'type' | 'playerId' | 'amount';

export type Transaction = Pick<
  TransactionDto,
  Certain | 'state' | 'round' | 'roundId' | 'tableId' | 'debitId'
>;
export type Claim = Pick<Transaction, Certain> & Partial<Transaction>;

export const nameOfTransaction = ({ type, id, playerId }: Claim): string =>
  `${showId(type)} ${showId(id)} of player ${showId(playerId)}`;

/** `entry` is a `wallet-debit` or a `wallet-credit`. */
export function claimOfEntry(
  entry: Pick<LedgerLine, 'type' | 'playerId' | 'amount' | 'roundId' | 'reference'>,
): Claim {
  const { type, playerId, amount, roundId, reference } = entry;
  const common = { id: reference ?? '', playerId, roundId };
  return type === 'wallet-debit'
    ? { ...common, type: 'debit', amount, state: 'done' }
    : { ...common, type: 'credit', amount: -amount };
}

export function creditDue({ id, sessionId, number, tableId, seats }: RoundRecord, playerId: string): Claim {
  const round = roundNameOf(sessionId, number);
  const own = seats.filter((seat) => seat.playerId === playerId);
  const amount = own.reduce((total, { payout }) => total + (payout ?? 0), 0);
  return { id: creditIdOf(round, playerId), type: 'credit', playerId, amount, round, roundId: id, tableId };
}

export function creditOfPayment({ tournamentId, tableId, playerId, amount }: Omit<Payment, 'at'>): Claim {
  const round = referenceOf(tournamentId);
  return { id: creditIdOf(round, playerId), type: 'credit', playerId, amount, round, roundId: null, tableId };
}

export function rollbackDue({ id, playerId, amount, round }: Transaction): Claim {
  return { id: rollbackIdOf(id), type: 'rollback', playerId, amount, round, debitId: id };
}

/** Whether the ledger must have an entry for it. */
export const isEntered = ({ type, state, amount }: Transaction): boolean =>
  type === 'debit' ? state === 'done' : type === 'credit' && amount > 0;

export function checkClaim(claim: Claim, found: Transaction | null | undefined): string | null {
  if (!found) return `expected ${nameOfTransaction(claim)}, found none`;
  const fault = difference('its transaction', claim, found);
  return fault && `${nameOfTransaction(claim)}: ${fault}`;
}

/** What needs no other record. */
export function checkTransaction(transaction: Transaction): string | null {
  const { id, type, state, round, playerId, debitId } = transaction;
  if (type === 'debit') return null;
  const name = nameOfTransaction(transaction);
  if (state !== 'pending' && state !== 'done')
    return `${name}: expected it to be pending or done, found ${showId(state)}`;
  const fault = difference(
    'id',
    type === 'credit' ? creditIdOf(round, playerId) : rollbackIdOf(debitId ?? ''),
    id,
  );
  return fault && `${name}: ${fault}`;
}

export function checkUndone(rollback: Transaction, debit: Transaction | null | undefined): string | null {
  if (debit?.state === 'rolled-back') return null;
  const found = debit ? `one that is ${showId(debit.state)}` : 'none';
  return `${nameOfTransaction(rollback)}: expected debit ${showId(rollback.debitId)} to be rolled back, found ${found}`;
}

export const unentered = (transaction: Transaction): string =>
  `${nameOfTransaction(transaction)}: expected its ledger entry of ${showId(transaction.amount)}, found none`;

/** Of a credit, or of a debit that was taken for no round. */
export function unplayed(transaction: Transaction): string {
  const { type, roundId, round } = transaction;
  const what = roundId ? 'a settled round' : `${type === 'debit' ? 'a fee' : 'an entry'} of ${showId(round)}`;
  return `${nameOfTransaction(transaction)}: expected ${what} that it pays, found none`;
}

/** Only an entry fee is taken for no round. */
export const isFee = ({ type, state, roundId }: Transaction): boolean =>
  type === 'debit' && state === 'done' && roundId === null;
