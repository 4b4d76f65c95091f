import { Command } from 'commander';
import { SetupError } from '../runtime/setup-error.js';
import type { Terminal } from './terminal.js';

async function keygen(terminal: Terminal, name: string): Promise<void> {
  const { verifierKeyText } = await import('../core/audit/checkpoint.js');
  const { SigningKey } = await import('../runtime/secrets/signing-key.js');
  const key = SigningKey.generate(name);
  if (!key)
    throw new SetupError(
      "A key's name is 1 to 200 characters with no space and no +, such as casino.example/blackjack.",
    );
  terminal.say(`SIGNING_KEY=${key.privateText()}`);
  terminal.complain(
    `Keep SIGNING_KEY secret. Give auditors this verifier key:\n${verifierKeyText(key.verifier)}`,
  );
}

export function keygenCommand(terminal: Terminal): Command {
  return new Command('keygen')
    .description("Make a key that signs the journal's checkpoints.")
    .argument('<name>', "The journal's public name, such as casino.example/blackjack.")
    .action((name: string) => keygen(terminal, name));
}
