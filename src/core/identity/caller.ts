import type { Chips } from '../books/chips.js';
import type { Scope } from './scopes.js';

export interface PlayerCaller {
  role: 'player';
  id: string;
  chips: Chips;
  brand: string | null;
  credentialHash: string;
  /** Goes into the receipt of what it plays. A ticket, which cannot play, has none. */
  tokenId?: string;
}

export interface StaffCaller {
  role: 'staff';
  /** A named key's id, or `operator` or `auditor`. */
  id: string;
  credentialHash: string;
  scopes: readonly Scope[];
  /** A named key is in the database, and can end at any moment. The other two come from the settings. */
  named: boolean;
  expiresAt: Date | null;
}

export type Caller = PlayerCaller | StaffCaller;

export const OPERATOR_ID = 'operator';
/** The actor of what the service does by itself. */
export const SERVICE_ID = 'service';

/** The named key that answers for what this caller makes. */
export const makerOf = (caller: Caller): string | null =>
  caller.role === 'staff' && caller.named ? caller.id : null;
