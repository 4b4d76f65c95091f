import { execFileSync } from 'node:child_process';

export const describeOnLinux = process.platform === 'linux' ? describe : describe.skip;

/** The kernel then refuses the process's writes beyond that offset of any file: a full disk that needs no root. */
export function limitFileSize({ pid }, bytes) {
  execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);
}
