// The keys that the embedded service keeps beside its database. Whoever makes one holds the folder's lock.
import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MIN_KEY_LENGTH } from '../settings.js';
import { SetupError } from '../setup-error.js';
import { flush } from '../flush.js';
import type { SeedKeys } from './seed-keys.js';
import { SigningKey } from './signing-key.js';

export const operatorKeyFile = (dataDir: string): string => join(dataDir, 'operator-key');
export const seedKeyFile = (dataDir: string): string => join(dataDir, 'seed-key');
export const signingKeyFile = (dataDir: string): string => join(dataDir, 'signing-key');

const randomKey = (): string => randomBytes(32).toString('base64url');

function readOrMake(file: string, make: () => string | undefined): string {
  if (!existsSync(file)) {
    writeFileSync(`${file}.new`, `${make()}\n`, { mode: 0o600, flush: true });
    renameSync(`${file}.new`, file);
    // A power cut must not take a key that the database has come to depend on.
    flush(dirname(file));
  }
  return readFileSync(file, 'utf8').trim();
}

export function storedOperatorKey(dataDir: string): string {
  const file = operatorKeyFile(dataDir);
  const key = readOrMake(file, randomKey);
  if (key.length < MIN_KEY_LENGTH) {
    throw new SetupError(
      `The key in ${file} is under ${MIN_KEY_LENGTH} characters; delete the file to get a new one.`,
    );
  }
  return key;
}

/** Behind keys that are `given`, the folder's own still reads what it encrypted before they were. */
export function storedSeedKeys(dataDir: string, given: SeedKeys): SeedKeys {
  const file = seedKeyFile(dataDir);
  if (!given.isEmpty && !existsSync(file)) return given;
  const key = readOrMake(file, randomKey);
  if (key.length < MIN_KEY_LENGTH) throw new SetupError(`The key in ${file} is damaged. Restore it.`);
  return given.followedBy(key);
}

export function storedSigningKey(dataDir: string): SigningKey {
  const file = signingKeyFile(dataDir);
  const name = `blackjack.invalid/${randomBytes(8).toString('hex')}`;
  const key = SigningKey.parse(readOrMake(file, () => SigningKey.generate(name)?.privateText()));
  if (key) return key;
  throw new SetupError(
    `The key in ${file} is damaged. Restore it, or delete it and tell your auditor of the new one.`,
  );
}
