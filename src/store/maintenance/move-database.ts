import { existsSync } from 'node:fs';
import type { Settings } from '../../runtime/settings.js';
import { SetupError } from '../../runtime/setup-error.js';
import { copyRows } from '../database/copy-rows.js';
import { databaseState } from '../database/database-state.js';
import type { Database } from '../database/database.js';
import { clusterFolder } from '../database/embedded/open-embedded.js';
import { openDatabase } from './open-database.js';
import { refusalToServe } from './refusals.js';

export async function moveDatabase(
  settings: Settings,
  url: string,
  compare: (databases: Database[]) => Promise<void>,
  tell: (news: string) => void,
): Promise<void> {
  if (!existsSync(clusterFolder(settings.dataDir))) {
    throw new SetupError(`There is no embedded database in ${settings.dataDir}. Set DATA_DIR to its folder.`);
  }
  const source = await openDatabase(settings, tell);
  let target: Database | undefined;
  try {
    const state = await databaseState(source);
    if (state !== 'ready') throw refusalToServe(state, settings);
    target = await openDatabase({ ...settings, databaseUrl: url }, tell);
    await copyRows(source.connection.pool, target.connection, tell);
    await compare([source, target]);
    // One start without DATABASE_URL would otherwise deal the same shoes again, and sign a second history.
    await source.connection.pool.query(`UPDATE home SET place = 'moved'`);
  } finally {
    await target?.close();
    await source.close();
  }
}
