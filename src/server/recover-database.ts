import { randomUUID } from 'node:crypto';
import { CommandRunner } from '../commands/command-runner.js';
import { logEntry } from '../commands/operator-log.js';
import { seedKeysOf } from '../config/service-keys.js';
import type { Settings } from '../config/settings.js';
import { SetupError } from '../config/setup-error.js';
import { StatementError, UnavailableError } from '../database/database-error.js';
import type { Database } from '../database/database.js';
import { Prisma } from '../database/generated/client.js';
import { scan } from '../database/scan.js';
import { allOf } from '../database/sql-parts.js';
import { GameService } from '../sessions/game.service.js';
import { offlineApp } from './offline-app.js';
import { openDatabase } from './open-database.js';

const { sql } = Prisma;
const TOKENS_A_STEP = 500;
const SESSIONS_A_STEP = 20;

export interface Recovery {
  /** The time of the last ledger entry or staff action that the database held; null if it held none. */
  lastChangeAt: string | null;
  /** New, since indexes of the journal that were given out after the backup will be used again. */
  journalId: string;
  tokensEnded: number;
  keysRevoked: number;
  sessionsClosed: number;
  roundsPlayedOut: number;
  /** Sessions that could not be closed. Nobody can play in them either. */
  damagedSessionIds: string[];
}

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

/** The backup may hold one that was deleted since, and it would deliver before anybody could delete it again. */
async function warnOfWebhooks(database: Database, tell: (news: string) => void): Promise<void> {
  const webhooks = await database.run((prisma) => prisma.webhook.findMany({ where: { disabledAt: null } }));
  if (webhooks.length === 0) return;
  tell(`Webhooks that will deliver as soon as you serve: ${webhooks.map(({ url }) => new URL(url).origin).join(', ')}.
If you had deleted any of them, run this again with --disable-webhooks.`);
}

async function endTokens(database: Database, commands: CommandRunner, recovery: Recovery): Promise<void> {
  const pages = scan<{ id: string; tokens: number }>(database, {
    pageSize: TOKENS_A_STEP,
    after: (last) => sql`
      SELECT id, (SELECT count(*)::integer FROM $schema.tokens WHERE player_id = p.id) AS tokens FROM $schema.players p
       WHERE ${allOf(last && sql`id > ${last.id}::uuid`)} ORDER BY id`,
  });
  for await (const page of pages) {
    await commands.write({ signedOutIds: page.map(({ id }) => id) });
    for (const { tokens } of page) recovery.tokensEnded += tokens;
  }
}

async function revokeKeys(database: Database, commands: CommandRunner, recovery: Recovery): Promise<void> {
  const keys = await database.run((prisma) => prisma.staffKey.findMany({ where: { revokedAt: null } }));
  for (const { id } of keys) await commands.write({ revokedKeyId: id });
  recovery.keysRevoked = keys.length;
}

async function closeSessions(database: Database, game: GameService, recovery: Recovery): Promise<void> {
  const pages = scan<{ id: string }>(database, {
    pageSize: SESSIONS_A_STEP,
    after: (last) => sql`
      SELECT id, status FROM $schema.sessions WHERE ${allOf(last && sql`id > ${last.id}::uuid`)} ORDER BY id`,
    unindexed: [sql`status = 'open'`],
  });
  for await (const page of pages) {
    for (const { id } of page) {
      try {
        if (await game.recover(id)) recovery.roundsPlayedOut++;
        recovery.sessionsClosed++;
      } catch (error) {
        if (error instanceof UnavailableError || error instanceof StatementError) throw error;
        recovery.damagedSessionIds.push(id);
      }
    }
  }
}

/**
 * Makes a restored database safe to serve. Its shoes may have been dealt and revealed since the backup, and its
 * credentials ended. Each step is a command of its own, so a run that was cut short is simply run again.
 */
export async function recoverDatabase(
  settings: Settings,
  disableWebhooks: boolean,
  tell: (news: string) => void,
): Promise<Recovery> {
  const database = await openDatabase(settings, tell);
  try {
    const app = await offlineApp({ ...settings, seedKeys: seedKeysOf(settings) }, database);
    const commands = app.get(CommandRunner);
    const recovery: Recovery = {
      lastChangeAt: await lastChangeIn(database),
      journalId: randomUUID(),
      tokensEnded: 0,
      keysRevoked: 0,
      sessionsClosed: 0,
      roundsPlayedOut: 0,
      damagedSessionIds: [],
    };
    tell(`Recovering ${database.connection.location}. Its last change: ${recovery.lastChangeAt ?? 'none'}.`);
    const details = { lastChangeAt: recovery.lastChangeAt };
    await commands.write({
      recovery: { journalId: recovery.journalId, disableWebhooks },
      operatorLog: logEntry('recovery-started', 'database', { details }),
    });
    await warnOfWebhooks(database, tell);
    await endTokens(database, commands, recovery);
    await revokeKeys(database, commands, recovery);
    await closeSessions(database, app.get(GameService), recovery);
    await commands.write({ operatorLog: logEntry('database-recovered', 'database', { details: recovery }) });
    return recovery;
  } catch (error) {
    if (!(error instanceof UnavailableError || error instanceof StatementError)) throw error;
    throw new SetupError(`The recovery is unfinished: ${error.message}. Run it again before serving.`);
  } finally {
    await database.close();
  }
}
