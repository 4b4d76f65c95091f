import { Command } from 'commander';
import type { Terminal } from './terminal.js';

async function migrate(terminal: Terminal): Promise<void> {
  const settings = terminal.settings();
  const { openDatabase } = await import('../store/maintenance/open-database.js');
  const database = await openDatabase(settings, terminal.say);
  await database.close();
  terminal.say(`The schema of ${database.connection.location} is up to date.`);
}

export function migrateCommand(terminal: Terminal): Command {
  return new Command('migrate')
    .description("Bring the database's schema up to date and exit. serve does this too.")
    .addHelpText('after', '\nIt uses DATABASE_URL or, if that is unset, the embedded database in DATA_DIR.')
    .action(() => migrate(terminal));
}
