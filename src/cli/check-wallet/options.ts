export interface CheckWalletOptions {
  secret?: string;
  secretFile?: string;
  externalId: string;
  playerId: string;
  currency: string | false;
  brand?: string;
  tableId: string;
}

export const MIN_BALANCE = 100;
export const MAX_BALANCE = 1e15;
export const BALANCE_RANGE = `${MIN_BALANCE} to 10^15`;
