import { EnvHttpProxyAgent, fetch } from 'undici';
import { withRetries } from '../../client/retries.js';
import { type Checkpoint, parseCheckpoint } from '../../core/audit/checkpoint.js';
import { type FileText, UnreadableError } from '../../core/audit/decode-file.js';
import { clip, show } from '../../core/audit/difference.js';
import type { JournalEntry } from '../../core/audit/journal-entry.js';
import { wholeText } from '../file-text.js';
import { repeatingIfCut, rootCause } from './cuts.js';

const MAX_TEXT = 100_000;
const BEYOND_ANY_ENTRY = 1e15;
/** A wrong address fails soon, and a service that has answered once is waited for. */
const RETRIES = { atFirst: 2, later: 10 };

type Query = Record<string, string | number | undefined>;
type Bytes = ReadableStream<Uint8Array<ArrayBuffer>>;

export interface Feed {
  journalId: string;
  data: JournalEntry[];
  next: number;
}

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

const textOfBody = (body: Bytes): FileText => body.pipeThrough(new TextDecoderStream());

function agentForEnvironment(): EnvHttpProxyAgent {
  try {
    // Proxies seldom allow a tunnel to a port that is not for TLS, so plain HTTP is forwarded as curl does it.
    return new EnvHttpProxyAgent({ proxyTunnel: false });
  } catch (error) {
    throw new Error('HTTPS_PROXY and HTTP_PROXY must each be a URL, such as http://proxy.example:3128', {
      cause: error,
    });
  }
}

/** The requests that an audit makes of a service. */
export class Service {
  private readonly dispatcher = agentForEnvironment();
  private retries = RETRIES.atFirst;

  constructor(
    private readonly url: string,
    private readonly key: string,
  ) {}

  json<Reply>(path: string, query?: Query): Promise<Reply> {
    return this.whole(path, query, async (body) => (await new Response(body).json()) as Reply);
  }

  feed(from: number, limit: number): Promise<Feed> {
    return this.json('/v1/journal', { from, limit });
  }

  /** Null if the service has no such thing. */
  find<Reply>(
    kind: 'rounds' | 'sessions' | 'tournaments' | `wallets/${string}/transactions`,
    id: string,
  ): Promise<Reply | null> {
    return this.json<Reply>(`/v1/${kind}/${encodeURIComponent(id)}`).catch(orIfMissing(null));
  }

  checkpoint(): Promise<{ note: string; checkpoint: Checkpoint }> {
    return this.whole('/v1/journal/checkpoint', {}, async (body) => {
      const note = await wholeText(textOfBody(body), MAX_TEXT, 'a checkpoint');
      const checkpoint = parseCheckpoint(note);
      if (!checkpoint) throw new UnreadableError(`expected a checkpoint, found ${show(note)}`);
      return { note, checkpoint };
    });
  }

  /** Its hashes in hex, or none if it is missing. */
  tile(path: string, width: number): Promise<string[]> {
    return this.whole(`/v1/journal/tile/${path}`, {}, async (body): Promise<string[]> => {
      const bytes = await new Response(body).arrayBuffer();
      const hashes = Buffer.from(bytes).toString('hex').match(/.{64}/g) ?? [];
      if (hashes.length < width)
        throw new UnreadableError(`expected ${width} hashes, found ${hashes.length}`);
      return hashes;
    }).catch(orIfMissing([]));
  }

  /**
   * Waits until all that had happened before the call is in the journal, as an export with no `to` does. This one
   * asks for no entry: its reply begins only when the wait is over, so no cut can pass for its end.
   */
  untilSealed(): Promise<void> {
    return this.whole('/v1/journal/export', { from: BEYOND_ANY_ENTRY }, async (body) => {
      const text = await wholeText(textOfBody(body), MAX_TEXT, 'an empty reply');
      if (text.trim()) throw new UnreadableError(`expected no entry, found ${show(text)}`);
    });
  }

  async *list<Item>(path: string, query: Query = {}): AsyncGenerator<Item> {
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

  async text(path: string, query: Query): Promise<FileText> {
    return textOfBody(await this.body(path, query));
  }

  private async body(path: string, query: Query = {}): Promise<Bytes> {
    const url = new URL(this.url + path);
    for (const [name, value] of Object.entries(query))
      if (value !== undefined) url.searchParams.set(name, String(value));
    const send = async (): Promise<Response> =>
      (await fetch(url, {
        headers: { authorization: `Bearer ${this.key}` },
        redirect: 'manual',
        dispatcher: this.dispatcher,
      })) as unknown as Response;
    const response = await withRetries(send, { retries: this.retries })(new Request(url)).catch(
      (error: Error) => {
        throw new Error(`${this.url} cannot be reached: ${rootCause(error).message}`, { cause: error });
      },
    );
    this.retries = RETRIES.later;
    if (response.ok) return response.body ?? new Blob([]).stream();
    const problem = (await response.json().catch(() => null)) as { code?: unknown; detail?: unknown } | null;
    throw new Refusal(path, response.status, problem?.code, problem?.detail);
  }

  private whole<Reply>(
    path: string,
    query: Query | undefined,
    read: (body: Bytes) => Promise<Reply>,
  ): Promise<Reply> {
    return repeatingIfCut(path, async () => read(await this.body(path, query)));
  }
}

function orIfMissing<Value>(value: Value): (error: unknown) => Value {
  return (error) => {
    if (error instanceof Refusal && error.status === 404) return value;
    throw error;
  };
}
