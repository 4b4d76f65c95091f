import type { Settings } from '../../runtime/settings.js';
import { convertReleasedRows } from '../conversion/convert.js';
import { Database } from '../database/database.js';
import { migrate } from '../database/migrate.js';
import { connectToServer } from '../database/server.js';

type DatabaseSettings = Pick<Settings, 'databaseUrl' | 'dataDir' | 'databasePoolSize' | 'maxQueue'>;

/** Opens the database that the settings name and brings its schema up to date. */
export async function openDatabase(
  settings: DatabaseSettings,
  tell: (news: string) => void,
): Promise<Database> {
  const connection = settings.databaseUrl
    ? await connectToServer(settings.databaseUrl, settings.databasePoolSize, tell)
    : await (await import('../database/embedded/open-embedded.js')).openEmbedded(settings.dataDir, tell);
  try {
    for (const name of await migrate(connection)) tell(`Applied migration ${name}.`);
    await convertReleasedRows(connection, tell);
  } catch (error) {
    await connection.close();
    throw error;
  }
  return new Database(connection, settings.maxQueue);
}
