import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { backOff, retryAfterMs } from './backoff.js';
import { dataOf, isProblem } from './errors.js';
import type { Session } from './schema.generated.js';

export interface WatchOptions {
  /** Aborting it ends the loop, without an error. */
  signal?: AbortSignal;
  /** Told of each connection that is made or lost. */
  onConnection?(connected: boolean): void;
}

type Connect = (
  signal: AbortSignal,
  /** The session so far, since `current` may stand for another by now. */
  seenId?: string,
) => Promise<{ data?: ReadableStream<Uint8Array> | null; error?: unknown; response: Response }>;

/** The service sends a heartbeat every ten seconds, so a connection this quiet is dead. */
const SILENCE_MS = 25_000;

async function unlessSilent<Result>(waiting: Promise<Result>, connection: AbortController): Promise<Result> {
  const timer = setTimeout(() => connection.abort(), SILENCE_MS);
  try {
    return await waiting;
  } finally {
    clearTimeout(timer);
  }
}

async function* sessionsIn(
  body: ReadableStream<Uint8Array>,
  connection: AbortController,
): AsyncGenerator<Session> {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  const events: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (event) => events.push(event) });
  // Node holds a request's signal weakly, so aborting alone may leave an old stream open.
  connection.signal.addEventListener('abort', () => void reader.cancel().catch(() => {}));
  for (;;) {
    const { done, value } = await unlessSilent(reader.read(), connection);
    if (done) return;
    parser.feed(decoder.decode(value, { stream: true }));
    for (const { event, data } of events.splice(0))
      if (event === 'session') yield JSON.parse(data) as Session;
  }
}

const fundsOf = ({ balance, costs, shortfall }: Session): string =>
  JSON.stringify([balance, costs, shortfall]);

/** A version comes again when the balance changes elsewhere. */
function isNews(session: Session, last: Session | undefined): boolean {
  if (!last || session.version > last.version) return true;
  return session.version === last.version && fundsOf(session) !== fundsOf(last);
}

/** Every connection starts with the session as it stands, so reconnecting needs no position. */
export async function* followSession(connect: Connect, options: WatchOptions): AsyncGenerator<Session> {
  const { signal } = options;
  let last: Session | undefined;
  let failures = 0;
  while (!signal?.aborted) {
    const connection = new AbortController();
    const hangUp = (): void => connection.abort();
    signal?.addEventListener('abort', hangUp);
    let waitMs = 0;
    try {
      const reply = unlessSilent(connect(connection.signal, last?.id), connection);
      waitMs = retryAfterMs((await reply).response);
      const body = await dataOf(reply);
      options.onConnection?.(true);
      for await (const session of sessionsIn(body, connection)) {
        failures = 0;
        if (isNews(session, last)) yield (last = session);
        if (session.status === 'closed' || signal?.aborted) return;
      }
    } catch (error) {
      if (isProblem(error) && error.status < 500 && error.status !== 429) throw error;
    } finally {
      signal?.removeEventListener('abort', hangUp);
      hangUp();
    }
    if (signal?.aborted) return;
    options.onConnection?.(false);
    await backOff(++failures, waitMs, signal);
  }
}
