import { textOf, wholeText } from '../file-text.js';
import type { Terminal } from '../terminal.js';
import { CannotCheck } from './findings.js';
import type { CheckWalletOptions } from './options.js';

const MAX_LENGTH = 1000;

function fromFile(terminal: Terminal, file: string): Promise<string> {
  return wholeText(textOf(file, terminal), MAX_LENGTH, 'a secret').catch((error: Error) => {
    throw new CannotCheck(`Cannot read the secret's file: ${error.message}.`);
  });
}

export async function readSecret(
  terminal: Terminal,
  { secret, secretFile }: CheckWalletOptions,
): Promise<string> {
  if (secret !== undefined && secretFile !== undefined)
    throw new CannotCheck('Give --secret or --secret-file, not both.');
  const typed =
    secretFile === undefined
      ? (secret ?? terminal.host.env.WALLET_SECRET ?? '')
      : await fromFile(terminal, secretFile);
  if (/^whsec_[A-Za-z0-9+/]+=*$/.test(typed.trim())) return typed.trim();
  throw new CannotCheck(
    typed.trim()
      ? 'A secret is whsec_ and then base64, as POST /v1/wallets gives it.'
      : "There is no secret. Set WALLET_SECRET to the wallet's secret, or give --secret-file.",
  );
}
