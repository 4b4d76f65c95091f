// What a recovery and the acceptance of a move share.
import { UnavailableError } from '../../core/problems/unavailable-error.js';
import type { Settings } from '../../runtime/settings.js';
import { SetupError } from '../../runtime/setup-error.js';
import { StatementError } from '../database/database-error.js';
import type { Database } from '../database/database.js';
import type { Change } from '../writes/change.js';
import type { CommandRunner } from '../writes/command-runner.js';
import { openDatabase } from './open-database.js';

/** What a recovery needs of the application, which stands above the store. */
export interface RecoveryServices {
  commands: CommandRunner;
  /** Resolves to whether a round had to be played out. */
  closeSession: (id: string) => Promise<boolean>;
}
export type Assemble = (settings: Settings, database: Database) => Promise<RecoveryServices>;

/** A recovery makes changes of its own, so one that is run again takes the time that the unfinished run noted. */
export async function lastChangeIn(database: Database): Promise<string | null> {
  const action = await database.run((prisma) =>
    prisma.operatorLogEntry.findFirst({ orderBy: { id: 'desc' } }),
  );
  if (action?.action === 'recovery-started')
    return (action.details as { lastChangeAt?: string | null }).lastChangeAt ?? null;
  const entry = await database.run((prisma) =>
    prisma.ledgerEntry.findFirst({ select: { createdAt: true }, orderBy: { createdAt: 'desc' } }),
  );
  const times = [action, entry].flatMap((row) => row?.createdAt.getTime() ?? []);
  return times.length > 0 ? new Date(Math.max(...times)).toISOString() : null;
}

/** `check` says why the commit would turn the change down, and so is asked before each attempt. */
export function writeChecked(
  commands: CommandRunner,
  change: Change,
  check: () => Promise<void>,
): Promise<void> {
  return commands.reply({
    async decide() {
      await check();
      return { change, finish() {} };
    },
  });
}

export async function withDatabase<Result>(
  settings: Settings,
  tell: (news: string) => void,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  const database = await openDatabase(settings, tell);
  try {
    return await work(database);
  } catch (error) {
    if (!(error instanceof UnavailableError || error instanceof StatementError)) throw error;
    throw new SetupError(`The recovery is unfinished: ${error.message}. Run it again before serving.`);
  } finally {
    await database.close();
  }
}
