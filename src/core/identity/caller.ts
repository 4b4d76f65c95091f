import type { Chips } from '../books/chips.js';
import type { Scope } from './scopes.js';

export interface PlayerCaller {
  role: 'player';
  id: string;
  chips: Chips;
  brand: string | null;
  /** Of its token, or of the key that acts for it. */
  credentialHash: string;
  /** Goes into the receipt of what it plays. A ticket, which cannot play, has none. */
  tokenId?: string;
  /** The staff key that sent `Act-As`. It lends the player none of its scopes. */
  actingKey?: Pick<StaffCaller, 'id' | 'named'>;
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

export const namedKeyOf = (caller: Caller | null): StaffCaller | null =>
  caller?.role === 'staff' && caller.named ? caller : null;

/** The named key that answers for what this caller makes. */
export const makerOf = (caller: Caller): string | null => namedKeyOf(caller)?.id ?? null;

export function actingFor(
  { id, chips, brand }: Pick<PlayerCaller, 'id' | 'chips' | 'brand'>,
  key: StaffCaller,
): PlayerCaller {
  const actingKey = { id: key.id, named: key.named };
  return { role: 'player', id, chips, brand, credentialHash: key.credentialHash, actingKey };
}

export const actingKeyOf = (caller?: Caller | null): PlayerCaller['actingKey'] =>
  caller?.role === 'player' ? caller.actingKey : undefined;

/** What a round records of who sent a move. */
export const moverOf = ({ tokenId, actingKey }: PlayerCaller): { tokenId?: string; keyId?: string } =>
  actingKey ? { keyId: actingKey.id } : { tokenId };

/** What a caller's rights rest on. Each of these can end at any moment. */
export interface Credential {
  tokenHash?: string;
  /** Of a named key. */
  staffKeyHash?: string;
  /** The player that a key acts for, until it is erased. */
  memberId?: string;
}

export function credentialOf(caller?: Caller): Credential {
  if (caller?.role !== 'player') return caller?.named ? { staffKeyHash: caller.credentialHash } : {};
  const { id, credentialHash, actingKey } = caller;
  if (!actingKey) return { tokenHash: credentialHash };
  return { staffKeyHash: actingKey.named ? credentialHash : undefined, memberId: id };
}
