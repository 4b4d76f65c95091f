import { clearLogs } from '@prisma/debug';
import type { Prisma } from './generated/client.js';

/**
 * Gives a finished query's rows, and takes them and its parameters away from Prisma. Its promise and its
 * debug history, which it keeps even with debugging off, would hold them until a full garbage collection.
 */
export function forgetQuery<Row>(sql: Prisma.Sql, rows: Row[]): Row[] {
  sql.values.length = 0;
  clearLogs();
  return rows.splice(0);
}
