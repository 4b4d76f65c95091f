// Behind a proxy, an export that was cut between two lines can look whole. So its end is never taken on trust.
import { type FileText, UnreadableError } from '../../core/audit/decode-file.js';
import type { JournalEntry, LedgerLine } from '../../core/audit/journal-entry.js';
import { objectsIn } from '../../core/audit/json-objects.js';
import { timeOf } from '../../core/audit/ledger-check.js';
import { ledgerLinesIn } from '../../core/audit/ledger-lines.js';
import { TRANSACTION_TYPES } from '../../core/books/wallet.js';
import { resumingIfCut } from './cuts.js';
import type { Service } from './service.js';
import type { ListedTransaction } from './wallet-check.js';

const JOURNAL_EXPORT = '/v1/journal/export';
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

interface Dated {
  createdAt: string;
}

/** An export that is in order of time. */
interface Source<Line extends Dated> {
  path: string;
  linesIn(text: FileText): AsyncIterable<Line>;
}

const LEDGER: Source<LedgerLine> = { path: '/v1/ledger/export', linesIn: ledgerLinesIn };

export const transactionsPath = (walletId: string): string =>
  `/v1/wallets/${encodeURIComponent(walletId)}/transactions`;

const transactionsOf = (walletId: string): Source<ListedTransaction> => ({
  path: `${transactionsPath(walletId)}/export`,
  async *linesIn(text) {
    for await (const objects of objectsIn(text, "a wallet's transactions were expected")) {
      for (const { line, value } of objects) {
        const transaction = value as unknown as ListedTransaction;
        if (!TRANSACTION_TYPES.includes(transaction.type) || Number.isNaN(timeOf(transaction.createdAt)))
          throw new UnreadableError(`line ${line} is not a wallet's transaction`);
        yield transaction;
      }
    }
  },
});

/** Gives a function that downloads the lines which it has not given before. Each download closes the books. */
function readerOf<Line extends Dated>(
  service: Service,
  source: Source<Line>,
  from: string,
  to?: string,
): () => AsyncGenerator<Line> {
  let givenAtFrom = 0;
  async function* download(): AsyncGenerator<Line> {
    let repeats = givenAtFrom;
    for await (const line of source.linesIn(await service.text(source.path, { from, to }))) {
      if (repeats-- > 0) continue;
      givenAtFrom = line.createdAt === from ? givenAtFrom + 1 : 1;
      from = line.createdAt;
      yield line;
    }
    if (repeats > 0) throw new UnreadableError('it ends before entries that it gave a moment ago');
  }
  return () => resumingIfCut(source.path, download);
}

/** The lines of a period that has ended. They are whole once a further download has nothing more. */
async function* between<Line extends Dated>(
  service: Service,
  source: Source<Line>,
  from: string,
  to: string,
): AsyncGenerator<Line> {
  if (from >= to) return;
  const download = readerOf(service, source, from, to);
  yield* download();
  for (let hadMore = true; hadMore;) {
    hadMore = false;
    for await (const line of download()) {
      hadMore = true;
      yield line;
    }
  }
}

export const ledgerBetween = (service: Service, from: string, to: string): AsyncGenerator<LedgerLine> =>
  between(service, LEDGER, from, to);

export const transactionsBetween = (
  service: Service,
  walletId: string,
  from: string,
  to: string,
): AsyncGenerator<ListedTransaction> => between(service, transactionsOf(walletId), from, to);

/** One download, which may have been cut. */
export const transactionsSince = (
  service: Service,
  walletId: string,
  from: string,
): AsyncGenerator<ListedTransaction> => readerOf(service, transactionsOf(walletId), from)();

/** Reads the ledger up to now. Gives true if it surely reached the end, which cannot be known during play. */
export async function readLedgerSince(
  service: Service,
  from: string,
  onLine: (line: LedgerLine) => void,
): Promise<boolean> {
  const download = readerOf(service, LEDGER, from);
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
