import type { Settings } from '../settings.js';
import { SetupError } from '../setup-error.js';
import type { SeedKeys } from './seed-keys.js';
import type { SigningKey } from './signing-key.js';
import { storedOperatorKey, storedSeedKeys, storedSigningKey } from './stored-keys.js';

export const NEW_SIGNING_KEY = 'blackjack keygen <name>';
const NEW_SECRET = 'openssl rand -hex 32';

/** No service runs without these. */
export interface ServiceKeys {
  operatorKey: string;
  seedKeys: SeedKeys;
  signingKey: SigningKey;
}

/** Replicas share their keys, so none can make its own. */
export function requireServerKeys({ operatorKey, seedKeys, signingKey }: Settings): void {
  const missing = [
    !operatorKey && `OPERATOR_KEY is required: make it with "${NEW_SECRET}".`,
    seedKeys.isEmpty && `SEED_KEY is required: make it with "${NEW_SECRET}".`,
    !signingKey && `SIGNING_KEY is required: make it with "${NEW_SIGNING_KEY}".`,
  ].filter(Boolean);
  if (missing.length > 0)
    throw new SetupError(`On PostgreSQL, ${missing.join(' ')} Give every replica the same values.`);
}

export function seedKeysOf({ databaseUrl, dataDir, seedKeys }: Settings): SeedKeys {
  return databaseUrl ? seedKeys : storedSeedKeys(dataDir, seedKeys);
}

/** The embedded database makes those that are not set, so it must be open. */
export function serviceKeysOf(settings: Settings): ServiceKeys {
  return {
    operatorKey: settings.operatorKey ?? storedOperatorKey(settings.dataDir),
    seedKeys: seedKeysOf(settings),
    signingKey: settings.signingKey ?? storedSigningKey(settings.dataDir),
  };
}
