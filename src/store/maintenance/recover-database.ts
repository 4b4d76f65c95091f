import { randomUUID } from 'node:crypto';
import { verifierKeyText } from '../../core/audit/checkpoint.js';
import { UnavailableError } from '../../core/problems/unavailable-error.js';
import { seedKeysOf } from '../../runtime/secrets/service-keys.js';
import type { Settings } from '../../runtime/settings.js';
import { SetupError } from '../../runtime/setup-error.js';
import { StatementError } from '../database/database-error.js';
import { databaseState } from '../database/database-state.js';
import type { Database } from '../database/database.js';
import { Prisma } from '../database/generated/client.js';
import { scan } from '../database/scan.js';
import { allOf } from '../database/sql-parts.js';
import type { Change } from '../writes/change.js';
import type { CommandRunner } from '../writes/command-runner.js';
import { logEntry } from '../writes/operator-log.js';
import { seedKeysLacked } from './encrypt-secrets.js';
import { openDatabase } from './open-database.js';
import { awaitSilence, requireSamePulse } from './presence.js';
import { replaceStoredSigningKey, signingKeysAtHand } from './retired-keys.js';

const { sql } = Prisma;
const TOKENS_A_STEP = 500;
const SESSIONS_A_STEP = 20;

export interface Recovery {
  /** The time of the last ledger entry or staff action that the database held; null if it held none. */
  lastChangeAt: string | null;
  /** New, since indexes of the journal that were given out after the backup will be used again. */
  journalId: string;
  webhooksDisabled: number;
  tokensEnded: number;
  keysRevoked: number;
  sessionsClosed: number;
  roundsPlayedOut: number;
  /** Sessions that could not be closed. Nobody can play in them either. */
  damagedSessionIds: string[];
  /** Of the key that the embedded database has made. */
  verifierKey?: string;
}

/** What a recovery needs of the application, which stands above the store. */
export interface RecoveryServices {
  commands: CommandRunner;
  /** Resolves to whether a round had to be played out. */
  closeSession: (id: string) => Promise<boolean>;
}
type Assemble = (settings: Settings, database: Database) => Promise<RecoveryServices>;

/** A recovery makes changes of its own, so one that is run again takes the time that the unfinished run noted. */
async function lastChangeIn(database: Database): Promise<string | null> {
  const last = await database.run((prisma) => prisma.operatorLogEntry.findFirst({ orderBy: { id: 'desc' } }));
  const noted = last?.details as Partial<Recovery> | undefined;
  if (last?.action === 'recovery-started') return noted?.lastChangeAt ?? null;
  const [{ time }] = await database.query<{ time: number | null }>(sql`
    SELECT $schema.epoch_ms(greatest(
      (SELECT max(created_at) FROM $schema.ledger),
      (SELECT created_at FROM $schema.operator_log ORDER BY id DESC LIMIT 1))) AS time`);
  return time === null ? null : new Date(time).toISOString();
}

async function endTokens(database: Database, commands: CommandRunner, recovery: Recovery): Promise<void> {
  const pages = scan<{ id: string; tokens: number }>(database, {
    pageSize: TOKENS_A_STEP,
    after: (last) => sql`
      SELECT id, (SELECT count(*)::integer FROM $schema.tokens WHERE player_id = p.id) AS tokens FROM $schema.players p
       WHERE ${allOf(last && sql`id > ${last.id}::uuid`)} ORDER BY id`,
  });
  for await (const page of pages) {
    await commands.write({ kind: 'sign-out', playerIds: page.map(({ id }) => id) });
    for (const { tokens } of page) recovery.tokensEnded += tokens;
  }
}

async function revokeKeys(database: Database, commands: CommandRunner, recovery: Recovery): Promise<void> {
  const keys = await database.run((prisma) => prisma.staffKey.findMany({ where: { revokedAt: null } }));
  for (const { id } of keys) await commands.write({ kind: 'revoke-key-alone', id });
  recovery.keysRevoked = keys.length;
}

async function closeSessions(
  database: Database,
  { closeSession }: RecoveryServices,
  recovery: Recovery,
): Promise<void> {
  const pages = scan<{ id: string }>(database, {
    pageSize: SESSIONS_A_STEP,
    after: (last) => sql`
      SELECT id, status FROM $schema.sessions WHERE ${allOf(last && sql`id > ${last.id}::uuid`)} ORDER BY id`,
    unindexed: [sql`status = 'open'`],
  });
  for await (const page of pages) {
    for (const { id } of page) {
      try {
        if (await closeSession(id)) recovery.roundsPlayedOut++;
        recovery.sessionsClosed++;
      } catch (error) {
        if (error instanceof UnavailableError || error instanceof StatementError) throw error;
        recovery.damagedSessionIds.push(id);
      }
    }
  }
}

/** `check` says why the commit would turn the change down, and so is asked before each attempt. */
function writeChecked(commands: CommandRunner, change: Change, check: () => Promise<void>): Promise<void> {
  return commands.reply({
    async decide() {
      await check();
      return { change, finish() {} };
    },
  });
}

async function withDatabase<Result>(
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

/**
 * Makes a restored database safe to serve. Its shoes may have been dealt and revealed since the backup, and its
 * credentials ended. Each step is a command of its own, so a run that was cut short is simply run again.
 */
export function recoverDatabase(
  settings: Settings,
  assemble: Assemble,
  tell: (news: string) => void,
): Promise<Recovery> {
  return withDatabase(settings, tell, async (database) => {
    const pulse = await awaitSilence(database, tell);
    const seedKeys = seedKeysOf(settings);
    const lackedSeedKeys = await seedKeysLacked(database, seedKeys);
    if (seedKeys.isEmpty && lackedSeedKeys.length > 0)
      throw new SetupError(
        "Set the service's SEED_KEY, which its open sessions need. If that is lost, set a new one.",
      );
    const signingKeys = await signingKeysAtHand(database, settings);

    const services = await assemble({ ...settings, seedKeys }, database);
    const { commands } = services;
    const [lastChangeAt, journalId] = [await lastChangeIn(database), randomUUID()];
    const recovery: Recovery = {
      lastChangeAt,
      journalId,
      webhooksDisabled: await database.run((prisma) => prisma.webhook.count({ where: { disabledAt: null } })),
      tokensEnded: 0,
      keysRevoked: 0,
      sessionsClosed: 0,
      roundsPlayedOut: 0,
      damagedSessionIds: [],
    };
    tell(`Recovering ${database.connection.location}. Its last change: ${lastChangeAt ?? 'none'}.`);
    await writeChecked(
      commands,
      {
        conditions: [{ kind: 'replicas-silent', pulse }],
        writes: [
          { kind: 'settle-in' },
          { kind: 'begin-recovery', journalId, signingKeys, lackedSeedKeys },
          logEntry('recovery-started', 'database', { details: { lastChangeAt } }),
        ],
      },
      () => requireSamePulse(database, pulse),
    );
    await endTokens(database, commands, recovery);
    await revokeKeys(database, commands, recovery);
    await closeSessions(database, services, recovery);
    const newKey = replaceStoredSigningKey(settings);
    if (newKey) recovery.verifierKey = verifierKeyText(newKey.verifier);
    await commands.write(
      { kind: 'finish-recovery' },
      logEntry('database-recovered', 'database', { details: recovery }),
    );
    return recovery;
  });
}

/** Takes the operator's word that a copy holds every write. Gives false if the database was no copy. */
export function acceptMove(
  settings: Settings,
  assemble: Assemble,
  tell: (news: string) => void,
): Promise<boolean> {
  return withDatabase(settings, tell, async (database) => {
    const pulse = await awaitSilence(database, tell);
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
