#!/usr/bin/env node
import { Command } from 'commander';
import { packageVersion } from '../runtime/package-files.js';
import { SetupError } from '../runtime/setup-error.js';
import { auditCommand } from './audit.js';
import { edgeCommand } from './edge.js';
import { keygenCommand } from './keygen.js';
import { migrateCommand } from './migrate.js';
import { moveCommand } from './move.js';
import { recoverCommand } from './recover.js';
import { serveCommand } from './serve.js';
import { shuffleCommand } from './shuffle.js';
import { simulateCommand } from './simulate.js';
import { verifyCommand } from './verify.js';

// Each command imports what it needs when it runs, so that none pays for loading the others.
const program = new Command('blackjack')
  .description('A blackjack service with a hand history that anyone can verify.')
  .version(packageVersion());
for (const command of [
  serveCommand,
  auditCommand,
  verifyCommand,
  shuffleCommand,
  simulateCommand,
  edgeCommand,
  keygenCommand,
  migrateCommand,
  moveCommand,
  recoverCommand,
]) {
  program.addCommand(command());
}

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(`blackjack: ${error.message}`);
  process.exitCode = 1;
}
