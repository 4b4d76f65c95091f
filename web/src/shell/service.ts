import { BlackjackClient, dataOf, type Strategy, type Table } from 'blackjack-service/client';

/** The `Date` header counts whole seconds, so a smaller difference is not the clocks'. */
const CLOCK_TOLERANCE_MS = 2000;
let clockOffsetMs = 0;

/** Deadlines are in the service's time, which a device's clock may be far from. */
export function serviceTime(): number {
  return Date.now() + clockOffsetMs;
}

async function fetchAndReadClock(request: Request): Promise<Response> {
  const response = await fetch(request);
  const offset = Date.parse(response.headers.get('date') ?? '') - Date.now();
  clockOffsetMs = Math.abs(offset) > CLOCK_TOLERANCE_MS ? offset : 0;
  return response;
}

export function connect(token?: string): BlackjackClient {
  return new BlackjackClient({ baseUrl: location.origin, token, fetch: fetchAndReadClock });
}

export function getTable({ api }: BlackjackClient, id: string): Promise<Table> {
  return dataOf(api.GET('/v1/tables/{id}', { params: { path: { id } } }));
}

export function getStrategy({ api }: BlackjackClient, id: string): Promise<Strategy> {
  return dataOf(api.GET('/v1/tables/{id}/strategy', { params: { path: { id } } }));
}

/** Every table, retired ones too. */
export async function listTables({ api }: BlackjackClient): Promise<Table[]> {
  const tables: Table[] = [];
  let cursor: string | undefined;
  do {
    const page = await dataOf(api.GET('/v1/tables', { params: { query: { limit: 200, cursor } } }));
    tables.push(...page.data);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return tables;
}
