import type { Chips } from '../books/chips.js';
import { Problem } from '../problems/problem.js';

export const SCOPES = ['read', 'accounts', 'support', 'transfers', 'tables', 'webhooks', 'keys'] as const;
export type Scope = (typeof SCOPES)[number];

export interface PlayerCaller {
  role: 'player';
  id: string;
  chips: Chips;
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
export const HOW_TO_SIGN_IN = 'Send "Authorization: Bearer <token>"; POST /v1/players gives a token.';

/** A credential was sent, and does not work. */
export class WrongCredential extends Problem {
  constructor(
    detail = 'That credential is wrong, has expired or was ended. Send a working one as "Authorization: Bearer …".',
  ) {
    super('unauthorized', detail);
  }
}

export function requireScope({ scopes }: StaffCaller, scope: Scope): void {
  if (!scopes.includes(scope))
    throw new Problem('forbidden', `This needs a staff key with the scope ${scope}.`, { scope });
}

/** The named key that answers for what this caller makes. */
export const makerOf = (caller: Caller): string | null =>
  caller.role === 'staff' && caller.named ? caller.id : null;
