import { execFileSync } from 'node:child_process';
import { describeIf } from './describe-if.js';

export const describeOnLinux = describeIf(process.platform === 'linux');

/** The kernel then refuses the process's writes beyond that offset of any file: a full disk that needs no root. */
export function limitFileSize({ pid }, bytes) {
  execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);
}
