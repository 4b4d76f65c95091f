import type { Settings } from '../config/settings.js';
import { Database } from './database.js';
import { migrate } from './migrate.js';
import { connectToServer } from './server.js';

type DatabaseSettings = Pick<Settings, 'databaseUrl' | 'dataDir' | 'databasePoolSize' | 'maxQueue'>;

/** Opens the database that the settings name and brings its schema up to date. */
export async function openDatabase(
  settings: DatabaseSettings,
  tell: (news: string) => void,
): Promise<Database> {
  const connection = settings.databaseUrl
    ? await connectToServer(settings.databaseUrl, settings.databasePoolSize, tell)
    : await (await import('./embedded/open-embedded.js')).openEmbedded(settings.dataDir, tell);
  try {
    for (const name of await migrate(connection.pool)) tell(`Applied migration ${name}.`);
  } catch (error) {
    await connection.close();
    throw error;
  }
  return new Database(connection, settings.maxQueue);
}
