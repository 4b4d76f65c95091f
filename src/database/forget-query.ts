import { Debug } from '@prisma/client/runtime/client';
import { clearLogs } from '@prisma/debug';
import type { Prisma } from './generated/client.js';

const CLIENT_HISTORY_LENGTH = 100;
const addToClientHistory = Debug('blackjack');

/**
 * Prisma keeps a finished query's parameters and rows until a full garbage collection: through its promise,
 * and in two debug histories, even with debugging off. Under load that costs a fifth of the CPU. Gives the rows.
 */
export function forgetQuery<Row>(sql: Prisma.Sql, rows: Row[]): Row[] {
  sql.values.length = 0;
  clearLogs();
  // The client's own history can only be pushed out.
  if (!addToClientHistory.enabled)
    for (let line = 0; line < CLIENT_HISTORY_LENGTH; line++) addToClientHistory('');
  return rows.splice(0);
}
