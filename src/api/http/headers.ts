import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Settings } from '../../runtime/settings.js';

const SECURITY = {
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'strict-transport-security': 'max-age=31536000',
};
const UNFRAMED = { 'x-frame-options': 'DENY', ...SECURITY };

const DATA = {
  ...UNFRAMED,
  'cache-control': 'no-store',
  'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
};

const pagePolicy = (ancestors: string): string =>
  "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' data:; font-src 'self'; " +
  `base-uri 'none'; form-action 'self'; frame-ancestors ${ancestors}; style-src 'self'`;
const PAGES = { ...UNFRAMED, 'content-security-policy': pagePolicy("'none'") };
const SWAGGER_UI = { ...UNFRAMED, 'content-security-policy': `${pagePolicy("'none'")} 'unsafe-inline'` };

const EXPOSED =
  'Idempotent-Replayed, Retry-After, X-Request-Id, Content-Disposition, Date, Allow, WWW-Authenticate';

function fixedHeaders(
  { routeOptions: { url, config } }: FastifyRequest,
  ancestors: string[],
): Record<string, string> {
  if (url === undefined || config.access) return DATA;
  if (url.startsWith('/docs')) return SWAGGER_UI;
  return ancestors.length === 0
    ? PAGES
    : { ...SECURITY, 'content-security-policy': pagePolicy(ancestors.join(' ')) };
}

/** Security, CORS and the request id. A function, not a plugin: Fastify's errors for a bad URL skip every plugin. */
export function setCommonHeaders(request: FastifyRequest, reply: FastifyReply, settings: Settings): void {
  const { corsOrigins: origins, frameAncestors } = settings;
  reply.headers(fixedHeaders(request, frameAncestors)).header('x-request-id', request.id);
  const anyOrigin = origins.includes('*');
  if (!anyOrigin) reply.header('vary', 'Origin');
  const allowed = anyOrigin ? '*' : origins.find((origin) => origin === request.headers.origin);
  if (allowed)
    reply.header('access-control-allow-origin', allowed).header('access-control-expose-headers', EXPOSED);
}

export function answerPreflight({ headers }: FastifyRequest, reply: FastifyReply): void {
  void reply
    .status(204)
    .header('access-control-allow-methods', 'GET, HEAD, POST, PUT, PATCH, DELETE')
    .header(
      'access-control-allow-headers',
      headers['access-control-request-headers'] ?? 'Authorization, Content-Type, Idempotency-Key',
    )
    .header('access-control-max-age', '7200')
    .send();
}
