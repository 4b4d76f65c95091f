import { backOff, retryAfterMs } from './backoff.js';
import { ConnectionError } from './errors.js';
import { randomHex } from './random-hex.js';
import type { Problem } from './schema.generated.js';

export type Fetch = (request: Request) => Promise<Response>;

export interface RetryOptions {
  /** How many times a request is repeated after its first attempt. 4 by default. */
  retries?: number;
  /** How long a write waits for each reply. 15,000 by default. Reads have no limit: reports take long. */
  timeoutMs?: number;
}

const PASSING_STATUSES = [429, 502, 503, 504];
/** These come before a key is looked up, so they say nothing of an earlier attempt. */
const TURNED_AWAY_STATUSES = [401, 408, 429];
const LONGEST_WAIT_MS = 60_000;

/** A player's token on a sign-up says nothing of the new player. */
const isSignUp = ({ url, headers }: Request): boolean =>
  new URL(url).pathname.endsWith('/v1/players') && /^Bearer bj_/.test(headers.get('authorization') ?? '');

/** The service keeps a key for its caller, so a request with no caller can have none. */
const mayHaveKey = (request: Request): boolean =>
  request.method !== 'GET' && request.headers.has('authorization') && !isSignUp(request);

/** Gives each write an idempotency key, unless it has one. */
export function withKeys(send: Fetch): Fetch {
  return (request) => {
    if (mayHaveKey(request) && !request.headers.has('idempotency-key'))
      request.headers.set('idempotency-key', randomHex());
    return send(request);
  };
}

/** Reads a JSON reply to its end, so that a connection lost half-way counts as lost. Exports stay streams. */
async function whole(response: Response): Promise<Response> {
  const isJson = /^application\/(problem\+)?json/.test(response.headers.get('content-type') ?? '');
  if (!response.body || (response.ok && !isJson)) return response;
  return new Response(await response.arrayBuffer(), response);
}

/** Whether the same request may soon fare better. A wallet's failure is an answer, and a repeat is a new debit. */
async function isPassing(response: Response): Promise<boolean> {
  if (!PASSING_STATUSES.includes(response.status)) return false;
  const problem = (await response
    .clone()
    .json()
    .catch(() => null)) as Partial<Problem> | null;
  return problem?.code !== 'wallet-unavailable';
}

/** Node passes an abort on through a request only while something holds it. An attempt lives as long as its cause. */
const attempts = new WeakMap<Request, Request>();
/** A streamed reply can be aborted long after it was returned. */
const causes = new WeakMap<ReadableStream, Request>();

/** Repeats what is safe to repeat: a read, or a write with a key. */
export function withRetries(send: Fetch, { retries = 4, timeoutMs = 15_000 }: RetryOptions): Fetch {
  return async (request) => {
    const isRead = request.method === 'GET';
    const isKeyed = mayHaveKey(request) && request.headers.has('idempotency-key');
    // An analysis is posted, but takes as long as a report.
    const isTimed = !isRead && !new URL(request.url).pathname.includes('/v1/analysis/');
    const body = isRead ? undefined : (await request.text()) || undefined;

    let mayBeDone = false;
    for (let attempt = 1; ; attempt++) {
      const isLast = attempt > retries || !(isRead || isKeyed);
      // Not AbortSignal.timeout: inside AbortSignal.any, Node 20 may collect it before it fires.
      const late = new AbortController();
      const giveUp = (): void => late.abort(new DOMException('No reply came in time', 'TimeoutError'));
      const timer = isTimed ? setTimeout(giveUp, timeoutMs) : undefined;
      const signal = isTimed ? AbortSignal.any([request.signal, late.signal]) : request.signal;
      let waitMs = 0;
      try {
        const sent = new Request(request, { body, signal });
        attempts.set(request, sent);
        const response = await whole(await send(sent));
        if (response.body) causes.set(response.body, request);
        waitMs = retryAfterMs(response);
        if (isLast || waitMs > LONGEST_WAIT_MS || !(await isPassing(response))) {
          if (mayBeDone && TURNED_AWAY_STATUSES.includes(response.status))
            throw new ConnectionError(response);
          return response;
        }
        mayBeDone ||= isKeyed && response.status !== 429;
      } catch (error) {
        request.signal.throwIfAborted();
        if (error instanceof ConnectionError) throw error;
        if (isLast) throw new ConnectionError(error);
        mayBeDone = isKeyed;
      } finally {
        clearTimeout(timer);
      }
      await backOff(attempt, waitMs, request.signal);
      request.signal.throwIfAborted();
    }
  };
}
