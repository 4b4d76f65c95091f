import { type Bytes, UnreadableError, wholeText } from '../../audit/decode-file.js';
import { clip } from '../../audit/difference.js';
import type { JournalEntry, LedgerLine } from '../../audit/journal-entry.js';
import { objectsIn } from '../../audit/json-objects.js';
import { ledgerLinesIn } from '../../audit/ledger-lines.js';
import { backOff } from '../../client/backoff.js';
import { withRetries } from '../../client/retries.js';

const MAX_TEXT = 100_000;
const MAX_BREAKS_IN_A_ROW = 5;
/** A wrong address fails soon, and a service that has answered once is waited for. */
const RETRIES = { atFirst: 2, later: 10 };

type Query = Record<string, string | number | undefined>;

export class Refusal extends Error {
  constructor(
    path: string,
    readonly status: number,
    readonly code: unknown,
    detail: unknown,
  ) {
    const why =
      typeof code === 'string' ? `${code}: ${String(detail)}` : 'which did not come from a blackjack service';
    super(clip(`GET ${path} gave ${status}, ${why}`, 500));
  }
}

const rootCause = (error: Error): Error => (error.cause instanceof Error ? rootCause(error.cause) : error);

/** A download that breaks off is opened again. `open` must go on after what it has already given. */
async function* resuming<Item>(open: () => AsyncIterable<Item>): AsyncGenerator<Item> {
  for (let breaks = 1; ; breaks++) {
    try {
      for await (const item of open()) {
        breaks = 1;
        yield item;
      }
      return;
    } catch (error) {
      // That is how fetch reports a lost connection.
      if (!(error instanceof TypeError)) throw error;
      if (breaks === MAX_BREAKS_IN_A_ROW)
        throw new Error(`an export keeps breaking off: ${rootCause(error).message}`, { cause: error });
      await backOff(breaks, 0);
    }
  }
}

/** What an audit reads from a service. */
export class Service {
  private retries = RETRIES.atFirst;

  constructor(
    private readonly url: string,
    private readonly key: string,
  ) {}

  async text(path: string): Promise<string> {
    return wholeText(await this.body(path), MAX_TEXT);
  }

  async json<Reply>(path: string, query?: Query): Promise<Reply> {
    return (await new Response(await this.body(path, query)).json()) as Reply;
  }

  /** Null if the service has no such thing. */
  find<Reply>(kind: 'rounds' | 'sessions', id: string): Promise<Reply | null> {
    return this.json<Reply>(`/v1/${kind}/${encodeURIComponent(id)}`).catch(orIfMissing(null));
  }

  /** Its hashes in hex, or none if it is missing. */
  async tile(path: string): Promise<string[]> {
    const read = async (name: string): Promise<string[]> => {
      const bytes = await new Response(await this.body(`/v1/journal/tile/${name}`)).arrayBuffer();
      return Buffer.from(bytes).toString('hex').match(/.{64}/g) ?? [];
    };
    return read(path).catch(orIfMissing([]));
  }

  async *list<Item>(path: string, query: Query): AsyncGenerator<Item> {
    for (let cursor: string | null | undefined; cursor !== null;) {
      const page: { data: Item[]; nextCursor?: string } = await this.json(path, {
        ...query,
        cursor,
        limit: 200,
      });
      yield* page.data;
      cursor = page.nextCursor ?? null;
    }
  }

  /** Without `to`, it ends once all that had happened before the call is sealed. */
  journal(from: number, to?: number): AsyncGenerator<JournalEntry> {
    const body = (): Promise<Bytes> => this.body('/v1/journal/export', { from, to });
    return resuming(async function* () {
      if (from === to) return;
      for await (const objects of objectsIn(await body(), 'the journal was expected')) {
        for (const { value } of objects) {
          const entry = value as unknown as JournalEntry;
          if (!Number.isSafeInteger(entry.index) || entry.index < from || entry.index >= (to ?? Infinity))
            throw new UnreadableError(`the journal's export is out of order at entry ${from}`);
          from = entry.index + 1;
          yield entry;
        }
      }
    });
  }

  /** It closes the books up to `to`, or up to now. */
  ledger(from: string | undefined, to?: string): AsyncGenerator<LedgerLine> {
    const body = (): Promise<Bytes> => this.body('/v1/ledger/export', { from, to });
    let givenAtFrom = 0;
    return resuming(async function* () {
      let repeats = givenAtFrom;
      for await (const line of ledgerLinesIn(await body())) {
        if (repeats-- > 0) continue;
        givenAtFrom = line.createdAt === from ? givenAtFrom + 1 : 1;
        from = line.createdAt;
        yield line;
      }
    });
  }

  private async body(path: string, query: Query = {}): Promise<Bytes> {
    const url = new URL(this.url + path);
    for (const [name, value] of Object.entries(query))
      if (value !== undefined) url.searchParams.set(name, String(value));
    const request = new Request(url, {
      headers: { authorization: `Bearer ${this.key}` },
      redirect: 'manual',
    });
    const response = await withRetries(fetch, { retries: this.retries })(request).catch((error: Error) => {
      throw new Error(`${this.url} cannot be reached: ${rootCause(error).message}`, { cause: error });
    });
    this.retries = RETRIES.later;
    if (response.ok) return response.body ?? new Blob([]).stream();
    const problem = (await response.json().catch(() => null)) as { code?: unknown; detail?: unknown } | null;
    throw new Refusal(path, response.status, problem?.code, problem?.detail);
  }
}

function orIfMissing<Value>(value: Value): (error: unknown) => Value {
  return (error) => {
    if (error instanceof Refusal && error.status === 404) return value;
    throw error;
  };
}
