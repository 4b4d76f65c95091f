import type { FastifyCorsOptions } from '@fastify/cors';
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

/** A function, not a plugin: Fastify's errors for a bad URL skip every plugin. */
export function setCommonHeaders(request: FastifyRequest, reply: FastifyReply, settings: Settings): void {
  reply.headers(fixedHeaders(request, settings.frameAncestors)).header('x-request-id', request.id);
}

export const CORS: FastifyCorsOptions = {
  methods: 'GET, HEAD, POST, PUT, PATCH, DELETE',
  exposedHeaders: EXPOSED,
  maxAge: 7200,
  strictPreflight: false,
};

/** For the refusal of a bad URL, which gives nothing away. */
export const FOR_ANY_ORIGIN = {
  'access-control-allow-origin': '*',
  'access-control-expose-headers': EXPOSED,
};
