// Makes the empty PostgreSQL cluster that the embedded database's first start unpacks, unless it is up to date.
import { mkdtempSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { create } from 'tar';

const archive = fileURLToPath(new URL('../prisma/empty-cluster.tgz', import.meta.url));
const installedAt = statSync(new URL(import.meta.resolve('@electric-sql/pglite'))).ctimeMs;

if (!(statSync(archive, { throwIfNoEntry: false })?.mtimeMs > installedAt)) {
  const { PGlite } = await import('@electric-sql/pglite');
  const folder = mkdtempSync(join(tmpdir(), 'blackjack-'));
  await (await PGlite.create({ dataDir: folder })).close();
  await create({ file: `${archive}.new`, cwd: folder, gzip: true, portable: true }, readdirSync(folder));
  renameSync(`${archive}.new`, archive);
  rmSync(folder, { recursive: true });
}
