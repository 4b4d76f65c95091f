import { Command, CommanderError } from 'commander';
import { packageVersion } from '../runtime/package-files.js';
import { SetupError } from '../runtime/setup-error.js';
import { archiveCommand } from './archive.js';
import { auditCommand } from './audit.js';
import { checkWalletCommand } from './check-wallet.js';
import { countCommand } from './count.js';
import { edgeCommand } from './edge.js';
import { keygenCommand } from './keygen.js';
import { migrateCommand } from './migrate.js';
import { moveCommand } from './move.js';
import { recoverCommand } from './recover.js';
import { serveCommand } from './serve.js';
import { shuffleCommand } from './shuffle.js';
import { simulateCommand } from './simulate.js';
import type { Terminal } from './terminal.js';
import { EXIT } from './verdict.js';
import { verifyCommand } from './verify.js';

// Each command imports what it needs when it runs, so that none pays for loading the others.
const COMMANDS = [
  serveCommand,
  auditCommand,
  archiveCommand,
  verifyCommand,
  checkWalletCommand,
  shuffleCommand,
  simulateCommand,
  edgeCommand,
  countCommand,
  keygenCommand,
  migrateCommand,
  moveCommand,
  recoverCommand,
];

/** For these, exit code 1 means that a fault was found, so a bad flag must give another. */
const JUDGES = ['audit', 'archive', 'verify', 'check-wallet'];

/** Runs a command line, and leaves its exit code with the terminal's host. */
export async function run(args: string[], terminal: Terminal): Promise<void> {
  const { host } = terminal;
  const program = new Command('blackjack')
    .description('A blackjack service with a hand history that anyone can verify.')
    .version(packageVersion());
  for (const command of COMMANDS) program.addCommand(command(terminal));
  for (const command of [program, ...program.commands]) {
    command.configureOutput({
      writeOut: (text) => terminal.say(text.trimEnd()),
      writeErr: (text) => terminal.complain(text.trimEnd()),
    });
    command.exitOverride((error) => {
      host.exitCode =
        error.exitCode !== 0 && JUDGES.includes(command.name()) ? EXIT.unreadable : error.exitCode;
      throw error;
    });
  }

  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    // Commander has already said why.
    if (error instanceof CommanderError) return;
    if (!(error instanceof SetupError)) throw error;
    terminal.complain(`blackjack: ${error.message}`);
    host.exitCode = 1;
  }
}
