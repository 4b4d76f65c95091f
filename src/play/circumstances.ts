import type { TableTerms } from '../audit/receipt.js';

/** The part of a table that never changes. */
export interface Table extends TableTerms {
  name: string;
  advice: boolean;
  betSeconds: number;
  turnSeconds: number;
}

export interface Account {
  id: string;
  name: string;
  sandbox: boolean;
  balance: number;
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

/** All that a move depends on besides its session. Play has no clock, database or randomness of its own. */
export interface Circumstances {
  now: number;
  table: Table;
  tableRetired: boolean;
  patience: Patience;
  chance: Chance;
}
