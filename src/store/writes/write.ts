import type { Chips, ChipsFields } from '../../core/books/chips.js';
import type { Score, TournamentTerms } from '../../core/books/tournament.js';
import type { DebitPurpose } from '../../core/books/wallet.js';
import type { RoundRows } from '../../core/history/round-row.js';
import type { Table } from '../../core/play/circumstances.js';
import type { StoredStanding } from '../../core/play/standing.js';
import type { LogWrite } from './operator-log.js';

/** One step of a change. Each kind has its function in prisma/functions/writes. */
export type Write =
  | SessionWrite
  | AccountWrite
  | PlayerWrite
  | TokenWrite
  | KeyWrite
  | TableWrite
  | TournamentWrite
  | WalletWrite
  | TransactionWrite
  | WebhookWrite
  | RecoveryWrite
  | LogWrite;

export type WriteOf<Kind extends Write['kind']> = Extract<Write, { kind: Kind }>;

/** The named key that answers for what a write makes. That ends when the key is revoked. */
interface Made {
  madeBy: string | null;
}

export interface SessionRow {
  id: string;
  version: number;
  status: string;
  roundId?: string;
  dueAt: string | null;
  /** Player ids, as a PostgreSQL array. */
  seated: string;
  state: string;
}

type SessionWrite =
  | ({
      kind: 'create-session';
      tableId: string;
      ownerId: string;
      shared: boolean;
      brand: string | null;
      tournamentId?: string;
      /** Of a session by invitation: its owner and guests, as a PostgreSQL array. */
      viewers?: string;
    } & SessionRow &
      ChipsFields)
  /** Written only over the version before. */
  | ({ kind: 'update-session' } & SessionRow)
  /** Also only over the version before. It leaves the session's times alone. */
  | ({ kind: 'invite-players'; viewers: string } & Pick<SessionRow, 'id' | 'version' | 'state'>)
  /** Joining a session makes it current too. */
  /** Closes the row of one that cannot be read. No decision that rested on it can then be committed. */
  | { kind: 'give-up-session'; id: string }
  | { kind: 'join-session'; sessionId: string; playerId: string }
  | { kind: 'make-current'; sessionId: string; playerId: string }
  | { kind: 'open-stake'; sessionId: string; roundId: string; playerId: string }
  | { kind: 'settle-round'; round: RoundRows }
  | { kind: 'reveal-seed'; sessionId: string; shoeNumber: number; serverSeed: string };

type AccountWrite =
  | { kind: 'create-account'; id: string; playerId: string; chips: Chips; walletId?: string }
  | {
      kind: 'move-chips';
      accountId: string;
      type: string;
      amount: number;
      roundId?: string;
      reference?: string;
      /** This is the account's first stake in its round. */
      opensRound?: true;
    }
  /** From now on, beginning with the one under way. It does nothing if they are counted already. */
  | { kind: 'count-sittings'; accountId: string };

type PlayerWrite =
  | { kind: 'create-player'; id: string; name: string; externalId?: string; brand?: string }
  | { kind: 'rename-player'; playerId: string; name: string }
  | { kind: 'set-standing'; playerId: string; standing: StoredStanding }
  | { kind: 'erase-player'; playerId: string };

interface NewCredential extends Made {
  hash: string;
  expiresAt: string | null;
}

type TokenWrite =
  /** The player's oldest tokens end, so that it has `maxLive` at most. */
  | ({ kind: 'create-token'; id: string; playerId: string; maxLive: number } & NewCredential)
  | { kind: 'end-token'; hash: string }
  /** Some of those that a revoked key made. */
  | { kind: 'end-orphaned-tokens' }
  | ({
      kind: 'create-launch';
      playerId: string;
      tableId?: string;
      language?: string;
      returnUrl?: string;
      tokenSeconds: number;
      expiresAt: string;
    } & NewCredential)
  | { kind: 'use-launch'; hash: string }
  /** Ends their tokens and launch codes. */
  | { kind: 'sign-out'; playerIds: string[] };

type KeyWrite =
  | ({ kind: 'create-key'; id: string; name: string; scopes: string[] } & NewCredential)
  | { kind: 'note-key-use'; id: string }
  /** With all that it made. What is handed over with no `successorId` goes to `OPERATOR_KEY`. */
  | { kind: 'revoke-key'; id: string; handsOver: boolean; successorId?: string }
  | { kind: 'revoke-key-alone'; id: string };

export interface TableSettings {
  name: string;
  paused: boolean;
  live: boolean;
}

type TableWrite =
  | { kind: 'create-currency'; code: string; decimals: number }
  | { kind: 'create-table'; table: Table & { live: boolean } }
  /** `bindsBets` unless it only renames. */
  | ({ kind: 'change-table'; id: string; bindsBets: boolean } & TableSettings)
  | { kind: 'retire-table'; id: string };

export interface EntryRow extends Score {
  tournamentId: string;
  playerId: string;
  sessionId: string;
  finalChips: number;
}

type TournamentWrite =
  | { kind: 'create-tournament'; id: string; chips: Chips; terms: TournamentTerms }
  | ({ kind: 'enter-tournament' } & EntryRow)
  | ({ kind: 'score-entry' } & EntryRow)
  /** From then on it cannot be cancelled. */
  | { kind: 'note-tournament-bet'; id: string }
  /** From then on it takes no entry. */
  | { kind: 'close-tournament'; id: string; cancels: boolean }
  /** Notes the next entries as paid, and with the last of them the tournament as settled. It moves no chips. */
  | { kind: 'pay-entries'; id: string; prizes: { playerId: string; prize: number }[] };

/** A secret, here and of a webhook, is as it is to be stored. */
type WalletWrite =
  | ({ kind: 'create-wallet'; id: string; url: string; secret: string } & Made)
  | ({ kind: 'redirect-wallet'; id: string; url: string } & Made)
  | { kind: 'rotate-wallet'; id: string; secret: string; oldSecretUntil: string }
  /** The idempotency key `keyId` then replays this balance. */
  | {
      kind: 'note-wallet-balance';
      accountId: string;
      balance: number;
      unlessChangedFrom?: number;
      keyId?: string;
    };

/** Each names its player, and so locks that account. All but the first do nothing once the transaction has ended. */
type TransactionWrite = { id: string; playerId: string } & (
  | {
      kind: 'open-transaction';
      type: 'debit' | 'credit';
      walletId: string;
      amount: number;
      round: string;
      roundId?: string | null;
      tableId: string;
      purpose?: DebitPurpose;
      keyId?: string;
      dueAt: string;
      attempts: number;
    }
  | { kind: 'end-transaction'; state: 'done' | 'refused'; roundId?: string; error?: string; byHand?: true }
  | { kind: 'roll-back-debit'; rollbackId: string; error: string }
  /** Makes it due now. */
  | { kind: 'hasten-debt' }
);

type WebhookWrite =
  | ({
      kind: 'create-webhook';
      id: string;
      url: string;
      types: string[];
      secret: string;
      from: number;
    } & Made)
  | ({ kind: 'redirect-webhook'; id: string; url: string } & Made)
  | { kind: 'rotate-webhook'; id: string; secret: string; oldSecretUntil: string }
  | { kind: 'rewind-webhook'; id: string; from?: number }
  | { kind: 'disable-webhook'; id: string; error: string }
  | { kind: 'delete-webhook'; id: string };

type RecoveryWrite =
  /** Lets a copy of the database serve. A restored one takes no change without it. */
  | { kind: 'settle-in' }
  | {
      kind: 'begin-recovery';
      journalId: string;
      /** Public keys to retire, besides all that the database knows. */
      signingKeys: string[];
      /** The ids of keys without which some open sessions cannot be closed. */
      lackedSeedKeys: string[];
    }
  | { kind: 'finish-recovery' };
