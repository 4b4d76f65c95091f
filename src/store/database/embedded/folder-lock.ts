import { closeSync, mkdirSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { SetupError } from '../../../runtime/setup-error.js';

interface NativeLock {
  tryLock: (fd: number) => boolean;
}

function loadNativeLock(): NativeLock {
  try {
    // Pinned to 1.5.0: the binary of 1.6 crashes Node 20.
    return createRequire(import.meta.url)('fs-native-extensions') as NativeLock;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new SetupError(
      `The embedded database's folder lock has no binary for this system (${code}), as on Alpine. Set DATABASE_URL, or use a system with glibc, such as Debian.`,
    );
  }
}

/** Takes the operating system's lock, which dies with the process, and returns the way to release it. */
export function lockFolder(folder: string): () => void {
  const { tryLock } = loadNativeLock();
  let fd: number;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    fd = openSync(join(folder, 'lock'), 'a+');
  } catch (error) {
    throw new SetupError(`Cannot use ${folder} as DATA_DIR: ${(error as Error).message}.`);
  }
  if (!tryLock(fd)) {
    closeSync(fd);
    throw new SetupError(
      `${folder} is locked: another process is using it. Stop that one, or set another DATA_DIR.`,
    );
  }
  return () => closeSync(fd);
}
