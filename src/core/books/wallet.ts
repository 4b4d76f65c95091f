export const DEBIT_PURPOSES = ['bet', 'double', 'split', 'insurance', 'entry-fee'] as const;
export type DebitPurpose = (typeof DEBIT_PURPOSES)[number];

export const TRANSACTION_TYPES = ['debit', 'credit', 'rollback'] as const;
export type TransactionType = (typeof TRANSACTION_TYPES)[number];

export const TRANSACTION_STATES = ['pending', 'done', 'refused', 'rolled-back'] as const;
export type TransactionState = (typeof TRANSACTION_STATES)[number];

/**
 * A wallet's money only passes through its player's ledger: in just before a stake, and out just after the payouts.
 * Each of these entries has its transaction's id as its reference.
 */
export const WALLET_ENTRY_TYPES = ['wallet-debit', 'wallet-credit'] as const;

export const isWalletEntry = ({ type }: { type: string }): boolean =>
  (WALLET_ENTRY_TYPES as readonly string[]).includes(type);

/** What a wallet calls a round. Unlike the round's id, it is known before the first bet. */
export const roundNameOf = (sessionId: string, number: number): string => `${sessionId}:${number}`;
