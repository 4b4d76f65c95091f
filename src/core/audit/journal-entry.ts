// Auditors keep digests and checkpoints, so these forms are fixed for good. docs/journal.md specifies them.
import canonicalize from 'canonicalize';
import { sha256OfText } from '../engine/sha256.js';
import type { ExportedRound } from './receipt.js';

export const JOURNAL_TYPES = ['round', 'transfer', 'action'] as const;
export type JournalType = (typeof JOURNAL_TYPES)[number];

export interface LedgerLine {
  playerId: string;
  sequence: number;
  type: string;
  amount: number;
  balanceAfter: number;
  roundId: string | null;
  reference: string | null;
  createdAt: string;
  /** No hash covers it, and release 0.2.0 has none. */
  currency?: string | null;
  /** In one player's export, on the entries of a round that was not settled by its end. */
  roundUnderWay?: boolean;
}

/** An entry of the operator log. Its hash covers further fields too, whatever they are. */
export interface LoggedAction {
  action: string;
  subjectId: string;
  details: unknown;
  actor: { id: string; name: string } | null;
  createdAt: string;
  /** Entries of 0.2.0 and older have none. */
  committedAt?: string;
  before?: unknown;
  after?: unknown;
}

export type Salted<Data> = Data & { salt: string };

interface EntryOf<Type extends JournalType, Data> {
  index: number;
  type: Type;
  at: string;
  hash: string;
  /** Null if the row has gone, or can no longer be read. */
  data: Data | null;
}

export type JournalEntry =
  | EntryOf<'round', ExportedRound>
  | EntryOf<'transfer', Salted<LedgerLine>>
  | EntryOf<'action', Salted<LoggedAction>>;

export function digestLine(entry: LedgerLine): string {
  const { playerId, sequence, type, amount, balanceAfter, roundId, reference, createdAt } = entry;
  return `${JSON.stringify([playerId, sequence, type, amount, balanceAfter, roundId, reference, createdAt])}\n`;
}

export function transferHash(transfer: Salted<LedgerLine>): string {
  return sha256OfText(transfer.salt + digestLine(transfer));
}

/** No hash covers a player's name or external id, so a renaming or an erasure changes none. */
export function withoutNames<Action extends LoggedAction>(entry: Action): Action {
  const { action, subjectId, details, actor } = entry;
  return {
    ...entry,
    actor: actor?.id === subjectId ? { id: subjectId } : actor,
    details:
      action === 'player-created'
        ? { ...(details as object), name: undefined, externalId: undefined }
        : details,
  };
}

export function actionHash({ salt, ...entry }: Salted<LoggedAction>): string {
  return sha256OfText(salt + canonicalize(withoutNames(entry)));
}

export function leafOf({ type, hash }: Pick<JournalEntry, 'type' | 'hash'>): string {
  return `${type}:${hash}`;
}
