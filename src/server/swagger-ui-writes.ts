/** What an `Idempotency-Key` field holds until somebody types a key. */
export type AutomaticKey = 'automatic';

interface Request {
  method?: string;
  url: string;
  headers: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
  responseInterceptor?: (reply: { ok: boolean; obj?: { code?: string } }) => void;
}

/**
 * Gives a write from Swagger UI a time limit and a key: that of the same request if its outcome is still unknown,
 * and otherwise a fresh one.
 * Its source is sent to the browser, so it can use nothing from outside itself.
 */
export function prepareWrite(request: Request): Request {
  const AUTOMATIC: AutomaticKey = 'automatic';
  const { method = 'GET', url, headers, body = '' } = request;
  if (method === 'GET' || url.includes('/v1/analysis/')) return request;
  request.signal = AbortSignal.timeout(15_000);
  if (headers['Idempotency-Key'] !== AUTOMATIC) return request;

  /** To the service, a body's layout, its order and its reason make no other request. */
  function meaningOf(json: string): string {
    try {
      const fields = Object.entries(JSON.parse(json) as object).filter(([name]) => name !== 'reason');
      return JSON.stringify(fields.sort(([a], [b]) => a.localeCompare(b)));
    } catch {
      return json;
    }
  }

  const address = new URL(url, location.href);
  address.searchParams.delete('reason');
  const name = `blackjack.docs-key ${method} ${address.href} ${meaningOf(body)}${headers['Act-As'] ?? ''}`;
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const key =
    sessionStorage.getItem(name) ?? bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('');
  sessionStorage.setItem(name, key);
  headers['Idempotency-Key'] = key;
  // Any other refusal leaves the key usable, and may say nothing of an earlier attempt.
  request.responseInterceptor = ({ ok, obj }) => {
    if (ok || obj?.code === 'idempotency-key-reused') sessionStorage.removeItem(name);
  };
  return request;
}
