import type { RoundRows } from '../../core/history/round-row.js';
import type { Table } from '../../core/play/circumstances.js';
import type { PlayerLimits, StoredStanding } from '../../core/play/standing.js';
import type { OperatorLogRow } from './operator-log.js';
import type { RecoveryChange } from './recovery-change.js';
import type { WebhookChange } from './webhook-change.js';

export interface EntryRow {
  playerId: string;
  type: string;
  amount: number;
  roundId?: string;
  reference?: string;
}

export interface SessionRow {
  id: string;
  /** Written only over the version before, with this time: after a restore, a number alone may mean another state. */
  version: number;
  follows?: number;
  status: string;
  roundId?: string;
  dueAt: string | null;
  /** Player ids, as a PostgreSQL array. */
  seated: string;
}

export interface TableSettings {
  name: string;
  paused: boolean;
  live: boolean;
}

/** A key, with all that it made. What is handed over with no `successorId` goes to `OPERATOR_KEY`. */
interface Revocation {
  id: string;
  handsOver: boolean;
  successorId?: string;
}

/** Everything that one command writes, all or nothing: see prisma/functions/commit_commands.sql. */
export interface Change {
  /** When it takes effect, in ISO 8601. */
  at: string;
  /** The snapshot's player, if the change is about it. The reply shows its wallet. */
  walletId?: string;

  // What the decision rested on. If one of these no longer holds, nothing is written.
  /** The funds are the balance, or what the loss limits leave if that is less. */
  leastFunds?: number;
  mostFunds?: number;
  /** The loss limits, and for a round's first bet `minRoundSeconds`. */
  limits?: PlayerLimits;
  mostOpenRounds?: number;
  /** Not retired, offered to the wallet's player, and not paused if chips move. */
  openTableId?: string;

  session?: SessionRow;
  /** Goes with `session`: its JSON, on one line. */
  state?: string;
  /** Makes `session` a new one, of this wallet's player at `openTableId`. */
  newSession?: { shared: boolean; sandbox: boolean; maxOpen: number };
  seatedPlayerId?: string;
  /** This is the wallet's first stake in the session's round. */
  opensRound?: true;
  /** The round that was settled. */
  round?: RoundRows;
  seed?: { shoeNumber: number; serverSeed: string };
  /** In the order that they take effect. */
  entries?: EntryRow[];

  newPlayer?: { id: string; name: string; externalId?: string; sandbox: boolean };
  /** What becomes of the wallet's player. */
  player?: { name?: string; standing?: StoredStanding; erased?: true };
  /** Players whose tokens and launch codes end. */
  signedOutIds?: string[];
  newToken?: { id: string; hash: string; playerId: string; expiresAt: string | null; maxLive: number };
  endedTokenHash?: string;
  newLaunch?: { hash: string; playerId: string; tableId?: string; tokenSeconds: number; expiresAt: string };
  usedLaunchHash?: string;
  newKey?: { id: string; hash: string; name: string; scopes: string[]; expiresAt: string | null };
  usedKeyId?: string;
  /** That key alone. */
  revokedKeyId?: string;
  /** Goes with `operatorLog`, whose details gain the counts. */
  revocation?: Revocation;
  endsOrphanedTokens?: true;
  newTable?: Table & { live: boolean };
  /** Written only if the table is as it `was`. */
  table?: TableSettings & { id: string; retiredAt: string | null; was: TableSettings };
  webhook?: WebhookChange;
  recovery?: RecoveryChange;
  operatorLog?: OperatorLogRow;
}

/** A change with what the runner adds to every one. */
export interface CheckedChange extends Change {
  /** The time that the decision went by. The commit turns down one that is stale or in closed books. */
  decidedAt: number;
  /** The caller's token or named key, which must still work. */
  tokenHash?: string;
  staffKeyHash?: string;
  /** The wallet's, which must not have moved on. */
  standingVersion?: number;
  key?: { id: string; fingerprint: string; lifetimeMs?: number; reply?: string };
}

/** How a commit left the wallet of `walletId`. The last two are those of its last entry, if it made one. */
export interface Committed {
  balance: number | null;
  allowance: number | null;
  sequence: number | null;
  entryAt: number | null;
}
