import { Debug } from '@prisma/client/runtime/client';
import { clearLogs } from '@prisma/debug';
import type { Prisma } from './generated/client.js';

const CLIENT_HISTORY_LENGTH = 100;
const LARGE_PARAMETER_LENGTH = 20_000;
const addToClientHistory = Debug('blackjack');

/**
 * Gives a finished query's rows, and takes them and its parameters away from Prisma. Its promise and two
 * debug histories, which it keeps even with debugging off, would hold them until a full garbage collection.
 */
export function forgetQuery<Row>(sql: Prisma.Sql, rows: Row[]): Row[] {
  const isLarge = sql.values.some(
    (value) => typeof value === 'string' && value.length > LARGE_PARAMETER_LENGTH,
  );
  // The client's history cannot be cleared, only pushed out, which is worth it after a large query.
  if (isLarge && !addToClientHistory.enabled) {
    for (let line = 0; line < CLIENT_HISTORY_LENGTH; line++) addToClientHistory('');
  }
  clearLogs();
  sql.values.length = 0;
  return rows.splice(0);
}
