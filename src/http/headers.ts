import type { FastifyReply, FastifyRequest } from 'fastify';

const SECURITY = {
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
  'referrer-policy': 'no-referrer',
  'strict-transport-security': 'max-age=31536000',
};

const DATA = {
  ...SECURITY,
  'cache-control': 'no-store',
  'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
};

const PAGE_POLICY =
  "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' data:; font-src 'self'; " +
  "base-uri 'none'; form-action 'self'; frame-ancestors 'none'; style-src 'self'";
const PAGES = { ...SECURITY, 'content-security-policy': PAGE_POLICY };
const SWAGGER_UI = { ...SECURITY, 'content-security-policy': `${PAGE_POLICY} 'unsafe-inline'` };

const EXPOSED =
  'Idempotent-Replayed, Retry-After, X-Request-Id, Content-Disposition, Date, Allow, WWW-Authenticate';

function fixedHeaders({ routeOptions: { url, config } }: FastifyRequest): Record<string, string> {
  if (url === undefined || config.access) return DATA;
  return url.startsWith('/docs') ? SWAGGER_UI : PAGES;
}

/** Security, CORS and the request id. A function, not a plugin: Fastify's errors for a bad URL skip every plugin. */
export function setCommonHeaders(request: FastifyRequest, reply: FastifyReply, origins: string[]): void {
  reply.headers(fixedHeaders(request)).header('x-request-id', request.id);
  const anyOrigin = origins.includes('*');
  if (!anyOrigin) reply.header('vary', 'Origin');
  const allowed = anyOrigin ? '*' : origins.find((origin) => origin === request.headers.origin);
  if (allowed)
    reply.header('access-control-allow-origin', allowed).header('access-control-expose-headers', EXPOSED);
}

export function answerPreflight({ headers }: FastifyRequest, reply: FastifyReply): void {
  void reply
    .status(204)
    .header('access-control-allow-methods', 'GET, HEAD, POST, DELETE')
    .header(
      'access-control-allow-headers',
      headers['access-control-request-headers'] ?? 'Authorization, Content-Type, Idempotency-Key',
    )
    .header('access-control-max-age', '7200')
    .send();
}
