import { newId } from '../database/ids.js';

export const OPERATOR_ACTIONS = [
  'player-created',
  'token-replaced',
  'transfer',
  'table-created',
  'table-retired',
  'session-closed',
  'database-recovered',
] as const;

export interface OperatorLogRow {
  id: string;
  action: (typeof OPERATOR_ACTIONS)[number];
  subjectId: string;
  details: object;
}

export function logEntry(action: OperatorLogRow['action'], subjectId: string, details = {}): OperatorLogRow {
  return { id: newId(), action, subjectId, details };
}
