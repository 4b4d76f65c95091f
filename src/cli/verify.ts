import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { Command, InvalidArgumentError } from 'commander';
import type { Bytes } from '../audit/decode-file.js';
import type { ExportCounts, Finding } from '../audit/verify-export.js';
import { progressLine } from './progress.js';

const EXIT = { holds: 0, fails: 1, unreadable: 2 };

/** By default Node 20 reads 65,536 chunks ahead. */
const ONE_CHUNK_AHEAD = { strategy: { highWaterMark: 1 } };

interface Options {
  receipt?: string[];
  allowGaps?: boolean;
}

function addReceipt(typed: string, receipts: string[] = []): string[] {
  const hash = typed.trim().toLowerCase();
  if (!/^[0-9a-f]{64}$/.test(hash))
    throw new InvalidArgumentError("A receipt is a round's hash: 64 hex digits.");
  return [...receipts, hash];
}

/** A file's text must not be able to drive the terminal or forge a line of the verdict. */
const printable = (text: string): string => text.replace(/\p{Cc}/gu, '?');

function summary(
  counts: ExportCounts,
  holds: boolean,
  { receipt = [], allowGaps = false }: Options,
): string[] {
  const { rounds, verified, pending, stacked, failed, chainFaults, gaps, missingReceipts } = counts;
  const lines = [
    `Rounds: ${rounds} (${verified} verified, ${pending} pending, ${stacked} stacked, ${failed} failed)`,
    `Chains: ${chainFaults} faults, ${gaps} gaps`,
    ...receipt.map(
      (hash) =>
        `Receipt ${hash}: ${missingReceipts.includes(hash) ? 'MISSING: no sound round has this hash' : 'found'}`,
    ),
  ];
  if (pending > 0)
    lines.push('Pending rounds hold so far, but their cards cannot be checked until their shoe is retired.');
  if (gaps > 0 && allowGaps)
    lines.push('The gaps were accepted by --allow-gaps: this does not show that no round was removed.');
  if (gaps > 0 && !allowGaps)
    lines.push('A filtered export has honest gaps: if this is one, --allow-gaps accepts them.');
  return [...lines, holds ? 'OK' : 'FAILED'];
}

async function verify(file: string, options: Options): Promise<void> {
  const { UnreadableError } = await import('../audit/decode-file.js');
  const { allHolds, verifyExport } = await import('../audit/verify-export.js');
  const progress = progressLine();
  const onFinding = ({ kind, line, message }: Finding): void => {
    if (kind === 'gap' && options.allowGaps) return;
    progress.clear();
    console.log(printable(`line ${line}: ${message}`));
  };
  try {
    const input = file === '-' ? process.stdin : createReadStream(file);
    const counts = await verifyExport(Readable.toWeb(input, ONE_CHUNK_AHEAD) as Bytes, {
      receipts: options.receipt,
      onFinding,
      onProgress: (rounds) => progress.update(`${rounds.toLocaleString('en')} rounds checked`),
    });
    progress.clear();
    const holds = allHolds(counts, options.allowGaps ?? false);
    console.log(summary(counts, holds, options).join('\n'));
    process.exitCode = holds ? EXIT.holds : EXIT.fails;
  } catch (error) {
    if (!(error instanceof UnreadableError) && !(error as NodeJS.ErrnoException).syscall) throw error;
    progress.clear();
    console.error(
      printable(
        `blackjack: cannot read ${file === '-' ? 'standard input' : file}: ${(error as Error).message}`,
      ),
    );
    process.exitCode = EXIT.unreadable;
  }
}

export function verifyCommand(): Command {
  return (
    new Command('verify')
      .description('Verify an NDJSON export of rounds, with no server and no database.')
      .argument('<file>', 'The export, or - for standard input.')
      .option(
        '--receipt <hash>',
        'Also require the round with this hash to be there. May be repeated.',
        addReceipt,
      )
      .option('--allow-gaps', 'Accept rounds missing from a session, as in a filtered export.')
      .addHelpText(
        'after',
        '\nExits 0 if all holds, 1 on a failed round or a broken chain, and 2 on unreadable input.',
      )
      // Commander would exit 1 on a bad flag, which here means that the history is unsound.
      .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.holds : EXIT.unreadable))
      .action(verify)
  );
}
