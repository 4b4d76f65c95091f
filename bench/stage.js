import { removeFolder, serverDatabase, temporaryFolder } from '../test/support/database.js';
import { privatePostgres } from '../test/support/private-postgres.js';
import { serve } from '../test/support/process.js';
import { describeMachine } from './measure.js';

// Whatever a benchmark starts through this file ends with it, however it ends.
const atExit = (cleanUp) => process.prependOnceListener('exit', cleanUp);
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(130));

export function stopLater(run) {
  atExit(() => run.child.kill('SIGKILL'));
  return run;
}

/** The default log level, as in production: writing a line for each request is part of the cost. */
export const startService = async (env) => stopLater(await serve({ LOG_LEVEL: 'info', ...env }));

/** A private server with stock settings, so fsync is on. */
export async function startPostgres() {
  const postgres = await privatePostgres();
  atExit(postgres.remove);
  return { ...postgres, newDatabase: () => serverDatabase(postgres.url) };
}

export function scratchFolder() {
  const folder = temporaryFolder();
  atExit(() => removeFolder(folder));
  return folder;
}

export async function benchmark(run) {
  describeMachine();
  await run();
  process.exit();
}
