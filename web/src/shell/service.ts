import {
  BlackjackClient,
  ConnectionError,
  type Currency,
  dataOf,
  isProblem,
  type Strategy,
  type Table,
} from 'blackjack-service/client';

/** The `Date` header counts whole seconds, so a smaller difference is not the clocks'. */
const CLOCK_TOLERANCE_MS = 2000;
let clockOffsetMs = 0;

/** Deadlines are in the service's time, which a device's clock may be far from. */
export function serviceTime(): number {
  return Date.now() + clockOffsetMs;
}

type ReplyListener = (request: Request, response: Response) => void;
const replyListeners = new Set<ReplyListener>();

/** Hears every reply of the service, until the function that it returns is called. */
export function onReply(listener: ReplyListener): () => void {
  replyListeners.add(listener);
  return () => void replyListeners.delete(listener);
}

/** Whether a request failed only because the service was away. */
export function isOutage(error: unknown): boolean {
  return error instanceof ConnectionError || isProblem(error, 'unavailable');
}

async function fetchAndReadClock(request: Request): Promise<Response> {
  const response = await fetch(request);
  const offset = Date.parse(response.headers.get('date') ?? '') - Date.now();
  clockOffsetMs = Math.abs(offset) > CLOCK_TOLERANCE_MS ? offset : 0;
  for (const listener of replyListeners) listener(request, response);
  return response;
}

/** The service gives up on its database sooner. With the retries, a write that hears nothing ends in under a minute. */
const WRITE_TIMEOUT_MS = 8000;

export function connect(token?: string): BlackjackClient {
  return new BlackjackClient({
    baseUrl: location.origin,
    token,
    fetch: fetchAndReadClock,
    timeoutMs: WRITE_TIMEOUT_MS,
  });
}

export function getTable({ api }: BlackjackClient, id: string): Promise<Table> {
  return dataOf(api.GET('/v1/tables/{id}', { params: { path: { id } } }));
}

export function getStrategy({ api }: BlackjackClient, id: string): Promise<Strategy> {
  return dataOf(api.GET('/v1/tables/{id}/strategy', { params: { path: { id } } }));
}

export async function everyPage<Row>(
  load: (query: { limit: number; cursor?: string }) => Promise<{ data: Row[]; nextCursor: string | null }>,
): Promise<Row[]> {
  const rows: Row[] = [];
  let cursor: string | undefined;
  do {
    const page = await load({ limit: 200, cursor });
    rows.push(...page.data);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return rows;
}

/** For a player, those that it may play. For anyone else every table, retired ones too. */
export function listTables({ api }: BlackjackClient): Promise<Table[]> {
  return everyPage((query) => dataOf(api.GET('/v1/tables', { params: { query } })));
}

export function listCurrencies({ api }: BlackjackClient): Promise<Currency[]> {
  return everyPage((query) => dataOf(api.GET('/v1/currencies', { params: { query } })));
}

export function unlessMissing(error: unknown): null {
  if (isProblem(error, 'not-found')) return null;
  throw error;
}
