import type { RoundRows } from '../history/round-row.js';
import type { Table } from '../play/circumstances.js';
import type { OperatorLogRow } from './operator-log.js';

export interface EntryRow {
  playerId: string;
  type: string;
  amount: number;
  roundId?: string;
  reference?: string;
}

export interface SessionRow {
  id: string;
  /** Written only if the stored version is the one before. */
  version: number;
  status: string;
  roundId?: string;
  dueAt: string | null;
  /** Player ids, as a PostgreSQL array. */
  seated: string;
}

/** Everything that one command writes, all or nothing: see prisma/functions/commit_commands.sql. */
export interface Change {
  /** When it takes effect, in ISO 8601. */
  at: string;
  /** The player that it is about, whose wallet the reply shows. */
  walletId?: string;

  // What the decision rested on. If one of these no longer holds, nothing is written.
  leastBalance?: number;
  mostBalance?: number;
  openTableId?: string;

  session?: SessionRow;
  /** Goes with `session`: its JSON, on one line. */
  state?: string;
  /** Makes `session` a new one, of this wallet's player at `openTableId`. */
  newSession?: { shared: boolean; sandbox: boolean; maxOpen: number };
  seatedPlayerId?: string;
  /** The round under way in which this wallet now has its first stake. */
  stakedRoundId?: string;
  /** The round that was settled. */
  round?: RoundRows;
  seed?: { shoeNumber: number; serverSeed: string };
  /** In the order that they take effect. */
  entries?: EntryRow[];

  newPlayer?: { id: string; name: string; externalId?: string; sandbox: boolean };
  /** Players whose tokens end. */
  signedOutIds?: string[];
  newToken?: { hash: string; playerId: string };
  newTable?: Table;
  retiredTableId?: string;
  operatorLog?: OperatorLogRow;
}

/** A change with what the runner adds to every one. */
export interface CheckedChange extends Change {
  /** The time that the decision went by. The commit turns down one that is stale or in closed books. */
  decidedAt: number;
  /** The caller's token, which must still work. */
  tokenHash?: string;
  key?: { id: string; fingerprint: string; lifetimeMs?: number; reply?: string };
}

/** How a commit left the wallet of `walletId`. The last two are those of its last entry, if it made one. */
export interface Committed {
  balance: number | null;
  sequence: number | null;
  entryAt: number | null;
}
