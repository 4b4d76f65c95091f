import type { Chips } from '../../core/books/chips.js';
import type { LossLimit } from '../../core/play/standing.js';
import type { TableSettings } from './write.js';

export type LossLimits = Partial<Record<LossLimit, number>>;

/** A fact that a decision rested on, and that the commit checks again: see prisma/functions/conditions. */
export type Condition =
  // The runner adds these five to every change that they concern.
  | { kind: 'token-works'; hash: string }
  | { kind: 'staff-key-works'; hash: string }
  | { kind: 'idempotency-key-unused'; id: string }
  /** Its name, restrictions and limits are as they were read. */
  | { kind: 'player-unchanged'; playerId: string; standingVersion: number }
  /** Its URL and secrets are as they were read, and it has not been disabled. */
  | { kind: 'wallet-unchanged'; id: string; version: number }
  /** The time counts too: after a restore, a version alone may mean another state. */
  | { kind: 'session-unchanged'; id: string; version: number; changedAt: number }
  /** The funds are the balance, or what the loss limits leave if that is less. A wallet judges its own balance. */
  | { kind: 'funds'; accountId: string; least?: number; most?: number; lossLimits?: LossLimits }
  /** The account's last round began at least so long ago. */
  | { kind: 'rounds-apart'; accountId: string; seconds: number }
  /** Also holds between sittings. */
  | { kind: 'sitting-shorter'; accountId: string; minutes: number }
  | { kind: 'open-rounds'; playerId: string; most: number }
  | { kind: 'open-sessions'; playerId: string; most: number }
  /** This is what `current` stands for. */
  | { kind: 'session-current'; playerId: string; sessionId: string }
  /** The player has no open private session at the table, a tournament's aside. */
  | { kind: 'nothing-to-resume'; playerId: string; tableId: string }
  /** Not retired, offered for these chips, and for a bet not paused. */
  | { kind: 'table-open'; id: string; chips: Chips; forBet: boolean }
  | ({ kind: 'table-unchanged'; id: string } & TableSettings)
  /** What it made has neither ended nor been handed over, and its successor still works. */
  | { kind: 'staff-key-revocable'; id: string; successorId?: string }
  | { kind: 'wallets'; most: number }
  /** No other request with this key is waiting for its debit. */
  | { kind: 'idempotency-key-free'; id: string; playerId: string }
  | { kind: 'transaction-pending'; id: string; playerId: string }
  | { kind: 'nothing-pending'; playerId: string; walletId: string }
  /** It takes entries, has `most` of them at most, and has none of this player. */
  | { kind: 'tournament-enterable'; id: string; playerId: string; most: number }
  | { kind: 'tournament-uncancelled'; id: string }
  | { kind: 'tournament-closable'; id: string; onlyUnplayed: boolean }
  /** Just so many entries have been paid, and it is not settled. */
  | { kind: 'tournament-paid'; id: string; entries: number }
  | { kind: 'no-unpaid-entry'; playerId: string }
  /** For live chips. It must follow `table-unchanged`, which locks the table. */
  | { kind: 'no-open-tournament'; tableId: string }
  | { kind: 'webhooks'; most: number }
  /** This attempt's claim is still the latest. */
  | { kind: 'webhook-claimed'; id: string; claim: number }
  | { kind: 'webhook-reached'; id: string; index: number }
  /** `replica_pulse()` still gives this, so no replica has shown a sign of life. */
  | { kind: 'replicas-silent'; pulse: string }
  | { kind: 'not-recovering' };
