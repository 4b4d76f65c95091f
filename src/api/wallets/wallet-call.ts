import { currencyOf } from '../../core/books/chips.js';
import type { DebitPurpose } from '../../core/books/wallet.js';
import type { Player, WalletLink } from '../../core/play/circumstances.js';

/** Whose money a call is about. */
export interface Holder {
  wallet: Pick<WalletLink, 'id' | 'version' | 'disabled'>;
  playerId: string;
  externalId: string | null;
  brand: string | null;
  currency: string | null;
}

interface Movement {
  id: string;
  amount: number;
  round: string;
}

export type Debit = { type: 'debit'; tableId: string; purpose: DebitPurpose } & Movement;
export type Credit = { type: 'credit'; roundId: string | null; tableId: string } & Movement;
export type Rollback = { type: 'rollback'; debitId: string } & Movement;
/** What the service owes a wallet. */
export type Debt = Credit | Rollback;
export type WalletCall = { type: 'balance'; id: string } | Debit | Debt;

/** Null for a player whose chips are here. */
export function holderOf(player: Player | null): Holder | null {
  if (!player?.account.wallet) return null;
  const { id: playerId, brand, account } = player;
  const { wallet } = player.account;
  return { wallet, playerId, externalId: wallet.externalId, brand, currency: currencyOf(account.chips) };
}

function termsOf(call: WalletCall): object {
  if (call.type === 'balance') return {};
  const { amount, round } = call;
  if (call.type === 'debit') return { amount, round, tableId: call.tableId, for: call.purpose };
  if (call.type === 'credit') return { amount, round, roundId: call.roundId, tableId: call.tableId };
  return { debitId: call.debitId, amount, round };
}

/** It lists each field itself, so a repeat is the same text however the call was put together. */
export function bodyOf({ playerId, externalId, brand, currency }: Holder, call: WalletCall): string {
  const { type, id } = call;
  return JSON.stringify({ type, id, playerId, externalId, brand, currency, ...termsOf(call) });
}
