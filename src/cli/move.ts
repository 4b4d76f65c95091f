import { existsSync } from 'node:fs';
import { Command } from 'commander';
import { operatorKeyFile, seedKeyFile, signingKeyFile } from '../runtime/secrets/stored-keys.js';
import { checkDatabaseUrl, Settings } from '../runtime/settings.js';
import type { Terminal } from './terminal.js';

function aboutTheKeys(dataDir: string): string {
  const files = { OPERATOR_KEY: operatorKeyFile, SEED_KEY: seedKeyFile, SIGNING_KEY: signingKeyFile };
  const lines = Object.entries(files).map(([name, fileIn]) =>
    existsSync(fileIn(dataDir))
      ? `  ${name}: the line in ${fileIn(dataDir)}, unless you set your own`
      : `  ${name}: the one that you set. If you had none, serve says how to make one`,
  );
  return lines.join('\n');
}

async function move(terminal: Terminal, to: string): Promise<void> {
  checkDatabaseUrl('--to', to);
  const settings = new Settings({ DATA_DIR: terminal.host.env.DATA_DIR });
  const { moveDatabase } = await import('../store/maintenance/move-database.js');
  const { compareBooks } = await import('./move/compare-books.js');
  await moveDatabase(settings, to, (sides) => compareBooks(settings, sides, terminal.say), terminal.say);
  terminal.say(`Moved. The folder still holds all of its data, but no longer serves. Start the service with DATABASE_URL and these keys:
${aboutTheKeys(settings.dataDir)}`);
}

export function moveCommand(terminal: Terminal): Command {
  return new Command('move')
    .description(
      'Copy the embedded database in DATA_DIR into an empty PostgreSQL database. Stop the service first.',
    )
    .requiredOption('--to <url>', 'The target, as postgresql://user:password@host:5432/database.')
    .action(({ to }: { to: string }) => move(terminal, to));
}
