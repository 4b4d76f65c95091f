import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { extract } from 'tar';
import { packagePath } from '../../../runtime/package-files.js';
import { flush } from '../../../runtime/flush.js';

/** The build makes it, since running PGlite's `initdb` would double the memory that a first start needs. */
const ARCHIVE = packagePath('prisma/empty-cluster.tgz');

/** Unpacks it aside and renames it, so that an interrupted first start leaves nothing half made. */
export async function createCluster(folder: string): Promise<void> {
  const unfinished = `${folder}.new`;
  fs.rmSync(unfinished, { recursive: true, force: true });
  fs.mkdirSync(unfinished, { mode: 0o700 });
  await extract({ file: ARCHIVE, cwd: unfinished, strict: true, preserveOwner: false });
  for (const name of fs.readdirSync(unfinished, { recursive: true, encoding: 'utf8' }))
    flush(join(unfinished, name));
  flush(unfinished);
  fs.renameSync(unfinished, folder);
  flush(dirname(folder));
}
