import { hash } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { invalidRequest } from '../problems/problem.js';

export const MAX_KEY_LENGTH = 255;
export const KEY_LIFETIME_MS = 24 * 3_600_000;

/** The key, bare or quoted; null if the header is there but holds no valid key. */
export function parseKey({ headers }: FastifyRequest): string | null | undefined {
  const header = headers['idempotency-key'] as string | undefined;
  if (header === undefined) return undefined;
  const key = /^"(.*)"$/.exec(header)?.[1].replace(/\\(["\\])/g, '$1') ?? header;
  return key.length <= MAX_KEY_LENGTH && /^[ -~]+$/.test(key) ? key : null;
}

export function requireValidKey(request: FastifyRequest): string | undefined {
  const key = parseKey(request);
  if (key !== null) return key;
  throw invalidRequest({
    pointer: '/Idempotency-Key',
    detail: `must be 1 to ${MAX_KEY_LENGTH} ASCII characters`,
  });
}

/** A DTO lists its fields in a fixed order and spelling, so bodies that mean the same give the same fingerprint. */
export function fingerprint(
  { method, routeOptions, params }: FastifyRequest,
  dto: object | undefined,
): string {
  const path = Object.values(params as Record<string, string>)
    .join('/')
    .toLowerCase();
  return hash('sha256', `${method} ${routeOptions.url} ${path} ${JSON.stringify(dto)}`, 'base64url');
}
