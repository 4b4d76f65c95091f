import { hash, randomBytes } from 'node:crypto';

/** Each kind begins in its own way, so that one which leaks can be told for what it is. */
export const PREFIXES = { token: 'bj_', staffKey: 'bjk_', launchCode: 'bjl_' } as const;

export function hashCredential(credential: string): string {
  return hash('sha256', credential);
}

export function newCredential(kind: keyof typeof PREFIXES): { secret: string; hash: string } {
  const secret = PREFIXES[kind] + randomBytes(32).toString('base64url');
  return { secret, hash: hashCredential(secret) };
}
