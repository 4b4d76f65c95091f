import type { SeedKeys } from '../../runtime/secrets/seed-keys.js';

interface Endpoint {
  id: string;
  secret: string;
  /** Null once its overlap has ended. */
  oldSecret: string | null;
}

/** An old secret whose `SEED_KEY` has gone is left out, so that the current one still signs. */
export function signingSecrets({ id, secret, oldSecret }: Endpoint, seedKeys: SeedKeys): string[] {
  const stored = oldSecret && seedKeys.canDecrypt(oldSecret) ? [secret, oldSecret] : [secret];
  return stored.map((each) => seedKeys.decrypt(each, id));
}
