import type { TableTerms } from '../audit/receipt.js';
import type { Chips } from '../books/chips.js';
import type { Mover } from '../engine/record.js';
import type { Rules } from '../engine/rules.js';
import type { Standing } from './standing.js';

/** The part of a table that never changes. */
export interface Table extends TableTerms {
  rules: Rules;
  name: string;
  /** Null for plain chips. */
  currency: string | null;
  /** Null if it serves every brand. */
  brand: string | null;
  advice: boolean;
  betSeconds: number;
  turnSeconds: number;
}

/** The wallet that holds a player's money, and the id by which that knows the player. */
export interface WalletLink {
  id: string;
  version: number;
  disabled: boolean;
  externalId: string | null;
  /** Another request with the same idempotency key is waiting for this wallet. */
  keyHeld: boolean;
}

export interface Account {
  id: string;
  chips: Chips;
  /** With a wallet, its latest word. */
  balance: number;
  wallet?: WalletLink | null;
}

export interface Player {
  id: string;
  name: string;
  brand: string | null;
  /** The one that it stakes from. */
  account: Account;
  erased: boolean;
  standingVersion: number;
  /** Null for a player that never had a restriction or a limit. */
  standing: Standing | null;
}

/** How long the service waits for people who do nothing. */
export interface Patience {
  abandonSeconds: number;
  idleSeatSeconds: number;
}

export interface Chance {
  /** 32 secret bytes, in hex. */
  serverSeed(): string;
  roundId(time: number, number: number): string;
}

/** As one session finds it: a table that is not live is `not-offered` to live chips. */
export type TableStatus = 'open' | 'paused' | 'not-offered' | 'retired' | 'tournament-cancelled';

/** All that a move depends on besides its session. Play has no clock, database or randomness of its own. */
export interface Circumstances {
  now: number;
  table: Table;
  tableStatus: TableStatus;
  patience: Patience;
  chance: Chance;
  /** The service's version. */
  release: string;
  /** What the player's request came with. Staff and timers have none. */
  credential?: Pick<Mover, 'tokenId' | 'keyId'>;
}
