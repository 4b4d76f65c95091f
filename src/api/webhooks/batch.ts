import { arePlayChips, chipsOf } from '../../core/books/chips.js';
import type { FeedEntry } from '../journal/feed.service.js';
import type { DeliveryDto } from './webhooks.dto.js';

/** Many receivers stop at 100 KB, and a retry can be larger than the first attempt, as when a seed has come out. */
export const MAX_BODY_BYTES = 80_000;
/** The size that Standard Webhooks recommends, and so the least that a receiver is expected to take. */
const LARGE_BYTES = 20_000;
/** More than a body takes besides its entries. */
const ENVELOPE_BYTES = 200;

/** What one delivery holds: the entries of its webhook's types, up to the index `to`. */
export interface Batch {
  to: number;
  entries: FeedEntry[];
}

export interface Body {
  text: string;
  bytes: number;
  dataOmitted: boolean;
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

function bodyOf(journalId: string, data: FeedEntry[], dataOmitted: boolean): Body {
  // From the entries, so it is the same in each attempt and on each replica.
  const timestamp = new Date(Math.max(...data.map(({ at }) => Date.parse(at)))).toISOString();
  const delivery: DeliveryDto = { type: 'journal.entries', timestamp, journalId, data };
  const text = JSON.stringify(dataOmitted ? { ...delivery, dataOmitted } : delivery);
  return { text, bytes: Buffer.byteLength(text), dataOmitted };
}

const isOfPlayChips = ({ sandbox }: FeedEntry): boolean =>
  sandbox !== null && arePlayChips(chipsOf({ sandbox }));

/**
 * What to send, and what then if that is too large. Any guest can stack a huge round, which must not hold up the
 * live entries behind it, so such a one may go without its data.
 */
export function bodiesOf(journalId: string, { entries }: Batch): Body[] {
  const whole = bodyOf(journalId, entries, false);
  if (entries.length > 1 || !isOfPlayChips(entries[0]) || whole.bytes <= LARGE_BYTES) return [whole];
  const bare = bodyOf(journalId, [{ ...entries[0], data: null }], true);
  return whole.bytes > MAX_BODY_BYTES ? [bare] : [whole, bare];
}
