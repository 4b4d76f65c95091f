import type { Condition, LossLimits } from './condition.js';
import type { Write } from './write.js';

/** What one command does. If every condition holds, every write is made, in order. Otherwise none is. */
export interface Change {
  conditions: Condition[];
  writes: Write[];
  /** When it takes effect, in ISO 8601, if that is not when it was decided. */
  at?: string;
}

export const writing = (...writes: Write[]): Change => ({ conditions: [], writes });

/** A change as prisma/functions/commit_changes.sql takes it. */
export interface Commit extends Required<Change> {
  /** The time that the decision went by. The commit turns down one that is stale or in closed books. */
  decidedAt: number;
  /** Whose funds the reply shows. */
  funds?: { accountId: string; lossLimits?: LossLimits };
  /** The idempotency key, which keeps those funds and `reply`. */
  key?: { id: string; fingerprint: string; lifetimeMs?: number; reply?: string };
}

/** How a commit left the account of `funds`. The last two are those of its last entry. */
export interface Committed {
  balance: number | null;
  allowance: number | null;
  sequence: number | null;
  entryAt: number | null;
}
