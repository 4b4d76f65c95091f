import { mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { lockFile } from '../../../runtime/file-lock.js';
import { SetupError } from '../../../runtime/setup-error.js';

/** Returns the way to release the lock. */
export function lockFolder(folder: string): () => void {
  let fd: number;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    fd = openSync(join(folder, 'lock'), 'a+');
  } catch (error) {
    throw new SetupError(`Cannot use ${folder} as DATA_DIR: ${(error as Error).message}.`);
  }
  const unlock = lockFile(fd, ', or set DATABASE_URL');
  if (unlock) return unlock;
  throw new SetupError(
    `${folder} is locked: another process is using it. Stop that one, or set another DATA_DIR.`,
  );
}
