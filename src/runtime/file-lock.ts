import { closeSync } from 'node:fs';
import { createRequire } from 'node:module';
import { SetupError } from './setup-error.js';

interface NativeLock {
  tryLock: (fd: number) => boolean;
}

function loadNativeLock(otherwise: string): NativeLock {
  try {
    // Pinned to 1.5.0: the binary of 1.6 crashes Node 20.
    return createRequire(import.meta.url)('fs-native-extensions') as NativeLock;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new SetupError(
      `The folder's lock has no binary for this system (${code}), as on Alpine. Use a system with glibc, such as Debian${otherwise}.`,
    );
  }
}

/**
 * Takes the operating system's lock on an open file, and returns the way to release it. The lock dies with the
 * process. Null if another has it. `otherwise` ends the advice for a system without locks.
 */
export function lockFile(fd: number, otherwise = ''): (() => void) | null {
  if (loadNativeLock(otherwise).tryLock(fd)) return () => closeSync(fd);
  closeSync(fd);
  return null;
}
