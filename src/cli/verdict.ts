// What the commands that judge a history have in common.
import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { type CommanderError, InvalidArgumentError, Option } from 'commander';
import { parseVerifierKey, type VerifierKey } from '../core/audit/checkpoint.js';
import type { Bytes } from '../core/audit/decode-file.js';

export const EXIT = { holds: 0, fails: 1, unreadable: 2 };

/** By default Node 20 reads 65,536 chunks ahead. */
const ONE_CHUNK_AHEAD = { strategy: { highWaterMark: 1 } };

/** Commander would exit 1 on a bad flag, which here means that the history is unsound. */
export function exitOnBadFlag({ exitCode }: CommanderError): never {
  process.exit(exitCode === 0 ? EXIT.holds : EXIT.unreadable);
}

/** When a reader such as `head` has had enough, the checks go on, so that the exit code is still the verdict. */
export function outlastReader(): void {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

/** Text from a file or a service must not be able to drive the terminal or forge a line of the verdict. */
export const printable = (text: string): string =>
  text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, '?');

export function bytesOf(file: string): Bytes {
  return Readable.toWeb(file === '-' ? process.stdin : createReadStream(file), ONE_CHUNK_AHEAD) as Bytes;
}

export function verifierKeyOption(description: string): Option {
  return new Option('--verifier-key <key>', description).argParser((typed): VerifierKey => {
    const key = parseVerifierKey(typed.trim());
    if (key) return key;
    throw new InvalidArgumentError(
      'A verifier key has the form NAME+ID+KEY, as GET /v1/journal/key gives it.',
    );
  });
}
