import 'reflect-metadata';
import { existsSync } from 'node:fs';
import type { Settings } from '../config/settings.js';
import { SetupError } from '../config/setup-error.js';
import { copyRows } from '../database/copy-rows.js';
import type { Database } from '../database/database.js';
import { clusterFolder } from '../database/embedded/open-embedded.js';
import { openDatabase } from '../database/open-database.js';
import { LedgerStore } from '../ledger/ledger.store.js';
import { BooksStore } from '../reports/books.store.js';
import { Reconciliation } from '../reports/reconciliation.js';
import type { ReconciliationDto } from '../reports/reports.dto.js';
import { jsonWithBigints } from '../reports/reports.service.js';
import { RoundsStore } from '../rounds/rounds.store.js';
import { TablesService } from '../tables/tables.service.js';

const END_OF_TIME = new Date('9999-12-31');

/** Nothing is writing to either side, so the books need no closing. */
function reconcile(database: Database, sandbox: boolean): Promise<ReconciliationDto> {
  const rounds = new RoundsStore(database, new TablesService(database));
  const stores = { books: new BooksStore(database), ledger: new LedgerStore(database), rounds };
  return new Reconciliation(stores, { to: END_OF_TIME, sandbox }).run();
}

async function compareBooks(source: Database, target: Database, tell: (news: string) => void): Promise<void> {
  for (const kind of ['live', 'sandbox']) {
    const [before, after] = await Promise.all(
      [source, target].map((side) => reconcile(side, kind === 'sandbox')),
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
    target = await openDatabase({ ...settings, databaseUrl: url }, tell);
    await copyRows(source.connection.pool, target.connection.pool, tell);
    await compareBooks(source, target, tell);
  } finally {
    await target?.close();
    await source.close();
  }
}
