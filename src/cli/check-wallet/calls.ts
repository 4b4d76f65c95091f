// The calls of made-up rounds, without the fields that name the player and the table.
import { randomUUID } from 'node:crypto';
import { referenceOf, tournamentNamedBy } from '../../core/books/tournament.js';
import type { DebitPurpose } from '../../core/books/wallet.js';

export interface Debit {
  type: 'debit';
  id: string;
  amount: number;
  round: string;
  for: DebitPurpose;
}
export interface Credit {
  type: 'credit';
  id: string;
  amount: number;
  round: string;
  roundId: string | null;
}
export interface Rollback {
  type: 'rollback';
  id: string;
  debitId: string;
  amount: number;
  round: string;
}
export type Movement = Debit | Credit | Rollback;
export type Call = Movement | { type: 'balance'; id: string };

export const MOVEMENTS = ['debit', 'credit', 'rollback'] as const;

export const balanceCall = (): Call => ({ type: 'balance', id: randomUUID() });

/** The first stake of a new round. */
export function bet(amount: number): Debit {
  return { type: 'debit', id: randomUUID(), amount, round: `${randomUUID()}:1`, for: 'bet' };
}

export function entryFee(amount: number): Debit {
  return { ...bet(amount), round: referenceOf(randomUUID()), for: 'entry-fee' };
}

/** The same amount again, in the same round. */
export function stakeAgain(debit: Debit, purpose: Debit['for']): Debit {
  return { ...debit, id: randomUUID(), for: purpose };
}

export function creditFor({ round }: Debit, amount: number): Credit {
  return {
    type: 'credit',
    id: randomUUID(),
    amount,
    round,
    roundId: tournamentNamedBy(round) ? null : randomUUID(),
  };
}

export function rollbackOf({ id, amount, round }: Debit): Rollback {
  return { type: 'rollback', id: randomUUID(), debitId: id, amount, round };
}

/** What a call does to the balance when it takes effect. */
export const effectOf = ({ type, amount }: Movement): number => (type === 'debit' ? -amount : amount);

export const inWords = (call: Call): string =>
  call.type === 'balance' ? 'A call for the balance' : `A ${call.type} of ${call.amount}`;
