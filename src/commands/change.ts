export const OPERATOR_ACTIONS = [
  'player-created',
  'token-replaced',
  'transfer',
  'table-created',
  'table-retired',
  'session-closed',
] as const;

export interface OperatorLogRow {
  id: string;
  action: (typeof OPERATOR_ACTIONS)[number];
  subjectId: string;
  details: object;
  createdAt: string;
}

export interface EntryRow {
  playerId: string;
  type: string;
  amount: number;
  roundId?: string;
  reference?: string;
}

/** Everything that one command writes, all or nothing. Times are ISO 8601, and `state` and `record` are JSON. */
export interface Change {
  at: string;
  /** The player whose wallet the reply shows. */
  walletId?: string;
  newPlayer?: { id: string; name: string; externalId?: string; sandbox: boolean; tokenHash: string };
  newSession?: {
    id: string;
    tableId: string;
    ownerId: string;
    shared: boolean;
    sandbox: boolean;
    /** How many open sessions the owner may have. */
    maxOpen: number;
    dueAt: string | null;
    state: string;
  };
  /** Written only if the stored version is the one before. */
  session?: {
    id: string;
    version: number;
    status: string;
    roundId?: string;
    dueAt: string | null;
    state: string;
  };
  newRound?: {
    id: string;
    sessionId: string;
    tableId: string;
    shoeNumber: number;
    formatVersion: number;
    sandbox: boolean;
    stacked: boolean;
    settledAt: string | null;
    record: string;
  };
  round?: { id: string; settledAt: string | null; record: string };
  roundPlayer?: { playerId: string; roundId: string };
  sessionPlayer?: { playerId: string; sessionId: string };
  seed?: { sessionId: string; shoeNumber: number; serverSeed: string };
  /** In the order that they take effect. */
  entries?: EntryRow[];
  operatorLog?: OperatorLogRow;
  key?: {
    caller: string;
    key: string;
    fingerprint: string;
    draft: string;
    /** The reply's round is kept as a copy, or as the id of a settled round. */
    record?: string;
    roundId?: string;
    expiresAt: string | null;
  };
}

/** A player's wallet as a commit left it. */
export interface Wallet {
  balance: number;
  lastSequence: number;
  lastEntryAt: number;
}

export function parseWallet(text: string | null): Wallet | null {
  if (text === null) return null;
  const [balance, lastSequence, lastEntryAt] = JSON.parse(text) as number[];
  return { balance, lastSequence, lastEntryAt };
}
