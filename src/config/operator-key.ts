import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MIN_KEY_LENGTH } from './settings.js';
import { SetupError } from './setup-error.js';

export function operatorKeyFile(dataDir: string): string {
  return join(dataDir, 'operator-key');
}

/** The key kept beside the embedded database, made on first use. The caller holds the folder's lock. */
export function storedOperatorKey(dataDir: string): string {
  const file = operatorKeyFile(dataDir);
  if (!existsSync(file)) {
    writeFileSync(`${file}.new`, `${randomBytes(32).toString('base64url')}\n`, { mode: 0o600, flush: true });
    renameSync(`${file}.new`, file);
  }
  const key = readFileSync(file, 'utf8').trim();
  if (key.length < MIN_KEY_LENGTH) {
    throw new SetupError(
      `The key in ${file} is under ${MIN_KEY_LENGTH} characters; delete the file to get a new one.`,
    );
  }
  return key;
}
