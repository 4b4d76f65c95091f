import { difference } from '../audit/difference.js';
import type { StoredRound } from './rounds.store.js';

/** Whether a round is filed as what it says it is. The hash covers the record, but searches go by the columns. */
export function checkFiling({ round, formatVersion, ...columns }: StoredRound): string | null {
  const { id, sessionId, tableId, sandbox, stacked, settledAt } = round;
  const expected = {
    id,
    sessionId,
    tableId,
    sandbox,
    stacked,
    settledAt: settledAt === null ? null : Date.parse(settledAt),
  };
  return difference('the stored row', expected, columns);
}
