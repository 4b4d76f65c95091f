import { Command } from 'commander';
import { Settings } from '../runtime/settings.js';

async function migrate(): Promise<void> {
  const settings = new Settings(process.env);
  const { openDatabase } = await import('../store/maintenance/open-database.js');
  const database = await openDatabase(settings, console.log);
  await database.close();
  console.log(`The schema of ${database.connection.location} is up to date.`);
}

export function migrateCommand(): Command {
  return new Command('migrate')
    .description("Bring the database's schema up to date and exit. serve does this too.")
    .addHelpText('after', '\nIt uses DATABASE_URL or, if that is unset, the embedded database in DATA_DIR.')
    .action(migrate);
}
