// Behind a proxy, an export that was cut between two lines can look whole. So its end is never taken on trust.
import { UnreadableError } from '../../core/audit/decode-file.js';
import type { JournalEntry, LedgerLine } from '../../core/audit/journal-entry.js';
import { objectsIn } from '../../core/audit/json-objects.js';
import { ledgerLinesIn } from '../../core/audit/ledger-lines.js';
import { resumingIfCut } from './cuts.js';
import type { Service } from './service.js';

const JOURNAL_EXPORT = '/v1/journal/export';
const LEDGER_EXPORT = '/v1/ledger/export';
const FEED_PAGE = 500;
/** While play goes on, every download of the ledger's end has something new. */
const MAX_DOWNLOADS_OF_THE_END = 3;

export const BEGINNING = '1970-01-01T00:00:00.000Z';

/** The entries from `from` up to but without `to`, less those that the service does not have. */
export async function* journalEntries(
  service: Service,
  from: number,
  to: number,
): AsyncGenerator<JournalEntry> {
  function take(entry: JournalEntry): JournalEntry {
    if (!Number.isSafeInteger(entry.index) || entry.index < from || entry.index >= to)
      throw new UnreadableError(`the journal is out of order at entry ${from}`);
    from = entry.index + 1;
    return entry;
  }
  async function* download(): AsyncGenerator<JournalEntry> {
    const text = await service.text(JOURNAL_EXPORT, { from, to });
    for await (const objects of objectsIn(text, 'the journal was expected'))
      for (const { value } of objects) yield take(value as unknown as JournalEntry);
  }

  while (from < to) {
    const start = from;
    yield* resumingIfCut(JOURNAL_EXPORT, download);
    if (from > start) continue;
    // A page of the feed is one JSON text, which cannot be cut unnoticed. What it lacks is missing.
    const { data, next } = await service.feed(from, Math.min(FEED_PAGE, to - from));
    for (const entry of data) yield take(entry);
    if (!(next > start)) return;
    from = Math.max(from, next);
  }
}

/** Gives a function that downloads the lines which it has not given before. Each download closes the books. */
function ledgerReader(service: Service, from: string, to?: string): () => AsyncGenerator<LedgerLine> {
  let givenAtFrom = 0;
  async function* download(): AsyncGenerator<LedgerLine> {
    let repeats = givenAtFrom;
    for await (const line of ledgerLinesIn(await service.text(LEDGER_EXPORT, { from, to }))) {
      if (repeats-- > 0) continue;
      givenAtFrom = line.createdAt === from ? givenAtFrom + 1 : 1;
      from = line.createdAt;
      yield line;
    }
    if (repeats > 0) throw new UnreadableError('it ends before entries that it gave a moment ago');
  }
  return () => resumingIfCut(LEDGER_EXPORT, download);
}

/** The ledger of a period that has ended. It is whole once a further download has nothing more. */
export async function* ledgerBetween(service: Service, from: string, to: string): AsyncGenerator<LedgerLine> {
  if (from >= to) return;
  const download = ledgerReader(service, from, to);
  yield* download();
  for (let hadMore = true; hadMore;) {
    hadMore = false;
    for await (const line of download()) {
      hadMore = true;
      yield line;
    }
  }
}

/** Reads the ledger up to now. Gives true if it surely reached the end, which cannot be known during play. */
export async function readLedgerSince(
  service: Service,
  from: string,
  onLine: (line: LedgerLine) => void,
): Promise<boolean> {
  const download = ledgerReader(service, from);
  for (let downloads = 1; downloads <= MAX_DOWNLOADS_OF_THE_END; downloads++) {
    let hadMore = false;
    for await (const line of download()) {
      hadMore = true;
      onLine(line);
    }
    if (!hadMore && downloads > 1) return true;
  }
  return false;
}
