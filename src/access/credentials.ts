import { hash } from 'node:crypto';

export function hashCredential(credential: string): string {
  return hash('sha256', credential);
}
