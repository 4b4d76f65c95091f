import { existsSync } from 'node:fs';
import type { Settings } from '../config/settings.js';
import { SetupError } from '../config/setup-error.js';
import { copyRows } from '../database/copy-rows.js';
import { databaseState } from '../database/database-state.js';
import type { Database } from '../database/database.js';
import { clusterFolder } from '../database/embedded/open-embedded.js';
import { jsonWithBigints } from '../reports/json-with-bigints.js';
import { ReconciliationService } from '../reports/reconciliation.service.js';
import { offlineApp } from './offline-app.js';
import { openDatabase } from './open-database.js';
import { refusalToServe } from './refusals.js';

const END_OF_TIME = new Date('9999-12-31');

async function compareBooks(
  settings: Settings,
  sides: Database[],
  tell: (news: string) => void,
): Promise<void> {
  const apps = await Promise.all(sides.map((database) => offlineApp(settings, database)));
  for (const kind of ['live', 'sandbox']) {
    const [before, after] = await Promise.all(
      // Nothing is writing to either side, so the books need no closing.
      apps.map((app) =>
        app.get(ReconciliationService).report({ to: END_OF_TIME, sandbox: kind === 'sandbox' }),
      ),
    );
    if (jsonWithBigints(before) !== jsonWithBigints(after)) {
      throw new SetupError(
        `The ${kind} books differ after the copy. Drop the target and keep using the folder.`,
      );
    }
    const state = after.ok ? '' : `, and both have ${after.faultCount} faults`;
    tell(`The ${kind} books reconcile alike on both sides${state}: digest ${after.digest}`);
  }
}

export async function moveDatabase(
  settings: Settings,
  url: string,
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
    await compareBooks(settings, [source, target], tell);
  } finally {
    await target?.close();
    await source.close();
  }
}
