import { existsSync, mkdirSync, openSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { tryLock } from 'fs-native-extensions';
import { WALLET_TABLES } from './wallet.js';

const WELCOME_CENTS = 100_000;

/** PostgreSQL inside this process. As shipped it does not fsync, so it outlives a crash but not a power cut. */
export async function openStore(folder) {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (!tryLock(openSync(join(folder, 'lock'), 'a+')))
    throw new Error(`${folder} is in use. Stop the other example, or set another DATA_DIR.`);
  const cluster = join(folder, 'postgres');
  if (!existsSync(cluster)) {
    // It is made aside, so that an interrupted first start leaves nothing half made.
    const draft = `${cluster}.new`;
    rmSync(draft, { recursive: true, force: true });
    await (await PGlite.create(draft)).close();
    renameSync(draft, cluster);
  }
  const db = await PGlite.create(cluster);
  await db.exec(WALLET_TABLES);
  return db;
}

/** A new account gets 1,000 euros. One that exists is left alone. */
export function openAccount(db, id) {
  return db.query("INSERT INTO accounts VALUES ($1, 'EUR', $2) ON CONFLICT DO NOTHING", [id, WELCOME_CENTS]);
}
