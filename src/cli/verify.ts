import { Command, InvalidArgumentError } from 'commander';
import { playerId } from './player-id.js';
import type { Terminal } from './terminal.js';
import { outlastReader, verifierKeyOption } from './verdict.js';
import type { VerifyOptions } from './verify/run.js';

function hexHash(what: string, typed: string): string {
  const hash = typed.trim().toLowerCase();
  if (!/^[0-9a-f]{64}$/.test(hash)) throw new InvalidArgumentError(`${what}: 64 hex digits.`);
  return hash;
}

function whyUnusable(
  file: string | undefined,
  { receipt, ledger, digest, proof, verifierKey }: VerifyOptions,
): string | null {
  if ([file, ledger, proof].includes('')) return "a file's name is empty";
  if (!file && (ledger || !proof || receipt?.length !== 1))
    return "missing required argument 'file'. Only --proof with one --receipt needs none";
  if (digest && !ledger) return '--digest needs --ledger, since a digest covers the ledger too';
  if (!proof !== !verifierKey) return '--proof and --verifier-key go together';
  return [file, ledger, proof].filter((name) => name === '-').length > 1
    ? 'only one file can be standard input'
    : null;
}

async function verify(
  terminal: Terminal,
  file: string | undefined,
  options: VerifyOptions,
  command: Command,
): Promise<void> {
  const mistake = whyUnusable(file, options);
  if (mistake) command.error(`error: ${mistake}.`);
  const { runVerify } = await import('./verify/run.js');
  outlastReader(terminal);
  await runVerify(terminal, file, options);
}

export function verifyCommand(terminal: Terminal): Command {
  return new Command('verify')
    .description('Verify an NDJSON export of rounds, with no server and no database.')
    .argument('[file]', 'The export, or - for standard input.')
    .option(
      '--receipt <hash>',
      'Also require the round with this hash to be there. May be repeated.',
      (typed: string, receipts: string[] = []) => [
        ...receipts,
        hexHash("A receipt is a round's hash", typed),
      ],
    )
    .option(
      '--player <id>',
      "Whose export it is. With that player's --ledger, tells the rounds that it sat out from removed ones.",
      playerId,
    )
    .option('--allow-gaps', 'Accept rounds missing from a session, as in a filtered export.')
    .option('--ledger <file>', "Also hold the same period's NDJSON export of the ledger against the rounds.")
    .option(
      '--digest <hash>',
      "Also require the two exports' rows of one currency, or of none, to give this reconciliation's digest.",
      (typed) => hexHash('A digest is a SHA-256', typed),
    )
    .option(
      '--proof <file>',
      'Also require this proof to show that one of the rounds is in the signed journal.',
    )
    .addOption(verifierKeyOption('The key that must have signed the proof.'))
    .addHelpText(
      'after',
      '\nExits 0 if all holds, 1 on a fault, and 2 on input that is unreadable or cannot settle it.',
    )
    .action((file: string | undefined, options: VerifyOptions, command: Command) =>
      verify(terminal, file, options, command),
    );
}
