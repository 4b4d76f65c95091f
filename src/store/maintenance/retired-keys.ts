import { existsSync, rmSync } from 'node:fs';
import type { SigningKey } from '../../runtime/secrets/signing-key.js';
import {
  operatorKeyFile,
  signingKeyFile,
  storedOperatorKey,
  storedSigningKey,
} from '../../runtime/secrets/stored-keys.js';
import type { Settings } from '../../runtime/settings.js';
import { SetupError } from '../../runtime/setup-error.js';
import type { Database } from '../database/database.js';

async function isSignerUnknown(database: Database): Promise<boolean> {
  const { signedSize } = await database.run((prisma) => prisma.journalHead.findFirstOrThrow());
  return signedSize > 0 && (await database.run((prisma) => prisma.signingKey.count())) === 0;
}

/** The public keys that the settings and the folder hold. They may have come into use after the backup was taken. */
export async function signingKeysAtHand(
  database: Database,
  { signingKey, databaseUrl, dataDir }: Settings,
): Promise<string[]> {
  const stored = !databaseUrl && existsSync(signingKeyFile(dataDir)) ? storedSigningKey(dataDir) : undefined;
  const keys = [signingKey, stored].flatMap((key) => key?.verifier.publicKey ?? []);
  if (databaseUrl && keys.length === 0 && (await isSignerUnknown(database))) {
    throw new SetupError(
      'This backup does not say which key signed it. Set SIGNING_KEY to the one that the service last used, so that it can be retired. If that is lost, any key will do.',
    );
  }
  return keys;
}

/** Gives the embedded database's new key, unless the key is the operator's to make. */
export function replaceStoredSigningKey({ signingKey, databaseUrl, dataDir }: Settings): SigningKey | null {
  if (databaseUrl) return null;
  rmSync(signingKeyFile(dataDir), { force: true });
  return signingKey ? null : storedSigningKey(dataDir);
}

/** The folder's may have leaked, and been replaced, since the backup. False if there is none. */
export function replaceStoredOperatorKey({ operatorKey, databaseUrl, dataDir }: Settings): boolean {
  const file = operatorKeyFile(dataDir);
  if (databaseUrl || (operatorKey && !existsSync(file))) return false;
  rmSync(file, { force: true });
  storedOperatorKey(dataDir);
  return true;
}
