import type { FeedEntry } from '../journal/feed.service.js';
import type { DeliveryDto } from './webhooks.dto.js';

/** Many receivers stop at 100 KB, and a retry can be larger than the first attempt, as when a seed has come out. */
export const MAX_BODY_BYTES = 80_000;
/** More than a body takes besides its entries. */
const ENVELOPE_BYTES = 200;

/** What one delivery holds: the entries of its webhook's types, up to the index `to`. */
export interface Batch {
  to: number;
  entries: FeedEntry[];
}

/** As much of a batch as fits, and always its first entry, since none may be skipped. */
export function cutTo(maxBytes: number, batch: Batch): Batch {
  let bytes = ENVELOPE_BYTES;
  for (const [place, entry] of batch.entries.entries()) {
    bytes += Buffer.byteLength(JSON.stringify(entry)) + 1;
    if (bytes > maxBytes && place > 0) return { to: entry.index, entries: batch.entries.slice(0, place) };
  }
  return batch;
}

/** The time comes from the entries, so it is the same in each attempt and on each replica. */
export function bodyOf(journalId: string, { entries }: Batch): string {
  const timestamp = new Date(Math.max(...entries.map(({ at }) => Date.parse(at)))).toISOString();
  const delivery: DeliveryDto = { type: 'journal.entries', timestamp, journalId, data: entries };
  return JSON.stringify(delivery);
}
