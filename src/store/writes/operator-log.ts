import { newId } from '../database/ids.js';

export const OPERATOR_ACTIONS = [
  'player-created',
  'player-renamed',
  'player-erased',
  'player-unseated',
  'token-replaced',
  'token-created',
  'token-ended',
  'launch-created',
  'launch-redeemed',
  'restriction-added',
  'restriction-lifted',
  'limits-changed',
  'reality-check-acknowledged',
  'transfer',
  'currency-created',
  'table-created',
  'table-changed',
  'table-retired',
  'session-closed',
  'tournament-created',
  'tournament-entered',
  'tournament-paid',
  'tournament-finished',
  'tournament-cancelled',
  'tournament-refunded',
  'key-created',
  'key-revoked',
  'wallet-created',
  'wallet-changed',
  'wallet-secret-rotated',
  'wallet-transaction-resent',
  'wallet-transaction-settled',
  'webhook-created',
  'webhook-secret-rotated',
  'webhook-rewound',
  'webhook-changed',
  'webhook-disabled',
  'webhook-deleted',
  'recovery-started',
  'database-recovered',
  'database-moved',
] as const;

/** None of these may hold a player's name or external id, which must stay erasable, or any secret. */
interface Values {
  details?: object;
  before?: object;
  after?: object;
  /** Adds what only the commit knows: the balances of an account, or the counts of a key, that an earlier write named. */
  findingsOf?: string;
}

export interface OperatorLogRow extends Values {
  id: string;
  action: (typeof OPERATOR_ACTIONS)[number];
  subjectId: string;
  /** The runner adds these three, unless the service acts by itself and says so. */
  actorId?: string;
  requestId?: string;
  reason?: string;
}

export type LogWrite = { kind: 'log' } & OperatorLogRow;

export function logEntry(action: OperatorLogRow['action'], subjectId: string, values: Values = {}): LogWrite {
  return { kind: 'log', id: newId(), action, subjectId, details: {}, ...values };
}
