import { Problem } from '../problems/problem.js';

export const SCOPES = [
  'read',
  'accounts',
  'support',
  'transfers',
  'tables',
  'webhooks',
  'wallets',
  'keys',
  'play',
] as const;
export type Scope = (typeof SCOPES)[number];

export function requireScope({ scopes }: { scopes: readonly Scope[] }, scope: Scope): void {
  if (!scopes.includes(scope))
    throw new Problem('forbidden', `This needs a staff key with the scope ${scope}.`, { scope });
}
