import { join } from 'node:path';
import { queryOnce, removeFolder, ROOT, serverDatabase, temporaryFolder } from '../test/support/database.js';
import { privatePostgres } from '../test/support/private-postgres.js';
import { launch, TEST_SETTINGS } from '../test/support/process.js';
import { describeMachine } from './measure.js';

// Whatever a benchmark starts through this file ends with it, however it ends.
const cleanUps = [];
const atExit = (cleanUp) => cleanUps.unshift(cleanUp);
process.once('exit', () => cleanUps.forEach((cleanUp) => cleanUp()));
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(130));

export function stopLater(run) {
  atExit(() => run.child.kill('SIGKILL'));
  return run;
}

/** The default log level, as in production: writing a line for each request is part of the cost. */
export async function startService(env, root = ROOT) {
  const run = launch([join(root, 'dist/cli/main.js'), 'serve'], {
    ...TEST_SETTINGS,
    LOG_LEVEL: 'info',
    ...env,
  });
  [, run.url] = await stopLater(run).prints(/listening on (\S+)[^]*Operator key/);
  return run;
}

const LOG_FILES_IN_A_GB = 64;

/**
 * A private server with fsync on. Its log files are made beforehand, like those of any server that has been
 * busy for a while: a new one stalls every commit whenever it needs another.
 */
export async function startPostgres() {
  const postgres = await privatePostgres({ min_wal_size: '1GB' });
  atExit(postgres.remove);
  for (let file = 0; file < LOG_FILES_IN_A_GB; file++)
    await queryOnce(postgres.url, `SELECT pg_logical_emit_message(false, '', ''), pg_switch_wal()`);
  await queryOnce(postgres.url, 'CHECKPOINT');
  return { ...postgres, newDatabase: () => serverDatabase(postgres.url) };
}

/** A streaming standby of that server, set up as docs/database.md advises. */
export async function startStandby(postgres) {
  const standby = await privatePostgres({ hot_standby_feedback: 'on' }, postgres);
  atExit(standby.remove);
  return standby;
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
