import type { FastifyRequest } from 'fastify';
import { invalidRequest } from '../../core/problems/problem.js';

export const MAX_KEY_LENGTH = 255;

/** The header's key, which may be bare or quoted. */
export function idempotencyKeyOf({ headers }: FastifyRequest): string | undefined {
  const header = headers['idempotency-key'] as string | undefined;
  if (header === undefined) return undefined;
  const key = /^"(.*)"$/.exec(header)?.[1].replace(/\\(["\\])/g, '$1') ?? header;
  if (key.length <= MAX_KEY_LENGTH && /^[ -~]+$/.test(key)) return key;
  throw invalidRequest({
    pointer: '/Idempotency-Key',
    detail: `must be 1 to ${MAX_KEY_LENGTH} ASCII characters`,
  });
}
