import { Command } from 'commander';
import { checkDatabaseUrl, Settings } from '../config/settings.js';
import { signingKeyFile } from '../config/stored-keys.js';

async function move({ to }: { to: string }): Promise<void> {
  checkDatabaseUrl('--to', to);
  const settings = new Settings({ DATA_DIR: process.env.DATA_DIR });
  const { moveDatabase } = await import('../server/move-database.js');
  await moveDatabase(settings, to, console.log);
  console.log(
    `Moved. Start the service with DATABASE_URL and OPERATOR_KEY set. The folder still holds all of its data.
Keep SEED_KEY if you use one. Unless you have your own SIGNING_KEY, set it to the line in ${signingKeyFile(settings.dataDir)}.`,
  );
}

export function moveCommand(): Command {
  return new Command('move')
    .description(
      'Copy the embedded database in DATA_DIR into an empty PostgreSQL database. Stop the service first.',
    )
    .requiredOption('--to <url>', 'The target, as postgresql://user:password@host:5432/database.')
    .action(move);
}
