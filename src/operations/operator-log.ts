import type { OperatorLogRow } from '../commands/change.js';
import { newId } from '../database/ids.js';

export function logEntry(
  action: OperatorLogRow['action'],
  subjectId: string,
  at: string,
  details = {},
): OperatorLogRow {
  return { id: newId(), action, subjectId, details, createdAt: at };
}
