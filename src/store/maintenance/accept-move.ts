import type { Settings } from '../../runtime/settings.js';
import { SetupError } from '../../runtime/setup-error.js';
import { databaseState } from '../database/database-state.js';
import { Prisma } from '../database/generated/client.js';
import type { Change } from '../writes/change.js';
import { logEntry } from '../writes/operator-log.js';
import { type Assemble, lastChangeIn, withDatabase, writeChecked } from './offline-work.js';
import { awaitSilence, requireSamePulse } from './presence.js';

const { sql } = Prisma;

/** Takes the operator's word that a copy holds every write. Gives false if the database was no copy. */
export function acceptMove(
  settings: Settings,
  assemble: Assemble,
  tell: (news: string) => void,
): Promise<boolean> {
  return withDatabase(settings, tell, async (database) => {
    const pulse = await awaitSilence(database, settings.waits.silenceMs, tell);
    const check = async (): Promise<void> => {
      await requireSamePulse(database, pulse);
      // A copy has the row of its old home. A replica that sees commits vanish deletes it.
      const [{ recovering, lost }] = await database.query<{ recovering: boolean; lost: boolean }>(
        sql`SELECT recovering, NOT EXISTS (SELECT FROM $schema.home) AS lost FROM $schema.journal_head`,
      );
      if (lost)
        throw new SetupError(
          'A replica saw this database lose commits. Run "blackjack recover" without --nothing-lost.',
        );
      if (recovering)
        throw new SetupError(
          'A recovery of this database is unfinished. Run "blackjack recover" without --nothing-lost.',
        );
    };
    if ((await databaseState(database)) === 'ready') return false;
    const { commands } = await assemble(settings, database);
    const details = { lastChangeAt: await lastChangeIn(database) };
    tell(`The last change in ${database.connection.location}: ${details.lastChangeAt ?? 'none'}.`);
    const change: Change = {
      conditions: [{ kind: 'replicas-silent', pulse }, { kind: 'not-recovering' }],
      writes: [{ kind: 'settle-in' }, logEntry('database-moved', 'database', { details })],
    };
    await writeChecked(commands, change, check);
    return true;
  });
}
