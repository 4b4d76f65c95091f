// What the commands that judge a history or a wallet have in common.
import { InvalidArgumentError, Option } from 'commander';
import { parseVerifierKey, type VerifierKey } from '../core/audit/checkpoint.js';
import type { Terminal } from './terminal.js';

export const EXIT = { holds: 0, fails: 1, unreadable: 2 };

/** When a reader such as `head` has had enough, the checks go on, so that the exit code is still the verdict. */
export function outlastReader({ host }: Terminal): void {
  host.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

/** Text from a file or a service must not be able to drive the terminal or forge a line of the verdict. */
export const printable = (text: string): string =>
  text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, '?');

export function verifierKeyOption(description: string): Option {
  return new Option('--verifier-key <key>', description).argParser((typed): VerifierKey => {
    const key = parseVerifierKey(typed.trim());
    if (key) return key;
    throw new InvalidArgumentError(
      'A verifier key has the form NAME+ID+KEY, as GET /v1/journal/key gives it.',
    );
  });
}
