import type { Checkpoint } from '../../core/audit/checkpoint.js';
import { LONGEST_COMMIT_MS } from '../../core/audit/conduct/timing.js';
import { readLedgerSince } from './downloads.js';
import type { Service } from './service.js';
import { lastTransactionTime } from './wallets.js';

export interface Closing {
  /** The ledger before this time is final. */
  closedAt: string;
  /** What had happened when the closing began, and is dated before this time, has its entries in that ledger. */
  completeBefore: number;
}

const justAfter = (time: string): string => new Date(Date.parse(time) + 1).toISOString();

/** The times are taken from the last ledger entry or transaction, so that the auditor's clock plays no part. */
export async function closeBooks(service: Service, { size }: Checkpoint, from: string): Promise<Closing> {
  const { data } = await service.feed(Math.max(0, size - 1), 1);
  let closedAt = data[0]?.at > from ? data[0].at : from;
  const lastTransaction = await lastTransactionTime(service, closedAt);
  if (lastTransaction) closedAt = justAfter(lastTransaction);
  const reachedEnd = await readLedgerSince(
    service,
    closedAt,
    ({ createdAt }) => (closedAt = justAfter(createdAt)),
  );
  return { closedAt, completeBefore: reachedEnd ? Infinity : Date.parse(closedAt) - LONGEST_COMMIT_MS };
}
