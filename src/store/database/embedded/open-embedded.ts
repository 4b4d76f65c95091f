import fs from 'node:fs';
import { join } from 'node:path';
import type { PGlite } from '@electric-sql/pglite';
import { SetupError } from '../../../runtime/setup-error.js';
import type { Connection } from '../connection.js';
import { embeddedPool } from './embedded-pool.js';
import { createCluster } from './empty-cluster.js';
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
      tell(`Creating the embedded database in ${dataDir}.`);
      await createCluster(clusterFolder(dataDir));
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
