import fs from 'node:fs';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { flush } from '../../../runtime/secrets/flush.js';
import { SetupError } from '../../../runtime/setup-error.js';
import type { Connection } from '../database.js';
import { embeddedPool } from './embedded-pool.js';
import { lockFolder } from './folder-lock.js';
import { startDurably } from './start-durably.js';
import { startUpkeep } from './upkeep.js';

export function clusterFolder(dataDir: string): string {
  return join(dataDir, 'postgres');
}

export async function openEmbedded(dataDir: string, tell: (news: string) => void): Promise<Connection> {
  const unlock = lockFolder(dataDir);
  let lite: PGlite;
  try {
    if (!fs.existsSync(clusterFolder(dataDir))) {
      tell(`Creating the embedded database in ${dataDir}. This happens once and takes up to 15 seconds.`);
      await createCluster(dataDir);
    }
    lite = await startDurably(clusterFolder(dataDir));
  } catch (error) {
    unlock();
    throw new SetupError(`Cannot open the embedded database in ${dataDir}: ${(error as Error).message}.`);
  }
  const pool = embeddedPool(lite);
  const stopUpkeep = startUpkeep(pool);
  return {
    pool,
    location: `the embedded database in ${dataDir}`,
    schema: 'public',
    embedded: true,
    async close() {
      stopUpkeep();
      await pool.end();
      await lite.close();
      unlock();
    },
  };
}

/** Builds the cluster aside and renames it, so that an interrupted first start leaves nothing half made. */
async function createCluster(dataDir: string): Promise<void> {
  const unfinished = `${clusterFolder(dataDir)}.new`;
  fs.rmSync(unfinished, { recursive: true, force: true });
  fs.mkdirSync(unfinished, { mode: 0o700 });
  const lite = await PGlite.create({ dataDir: unfinished }).catch((cause: unknown) => {
    // PGlite's errors here say nothing of the cause, and some have no message at all.
    throw new Error('it could not be created; check that its disk has room', { cause });
  });
  await lite.close();
  for (const name of fs.readdirSync(unfinished, { recursive: true, encoding: 'utf8' }))
    flush(join(unfinished, name));
  flush(unfinished);
  fs.renameSync(unfinished, clusterFolder(dataDir));
  flush(dataDir);
}
