import { isOfDatabase } from '../database/database-error.js';
import type { Database } from '../database/database.js';
import { Prisma } from '../database/generated/client.js';
import { walk } from '../database/scan.js';
import type { CommandRunner } from '../writes/command-runner.js';
import type { RecoveryServices } from './offline-work.js';

const PLAYERS_A_STEP = 500;
const SESSIONS_A_QUERY = 2000;

export interface Closings {
  sessionsClosed: number;
  roundsPlayedOut: number;
  /** Sessions that could not be closed. Nobody can play in them either. */
  damagedSessionIds: string[];
}

export interface RestoredWallet {
  id: string;
  /** Of its URL, whose path may be secret. */
  origin: string;
  pendingDebits: number;
  /** Credits and rollbacks. */
  pendingDebts: number;
}

export async function restoredWallets(database: Database): Promise<RestoredWallet[]> {
  const wallets = await database.run((prisma) => prisma.wallet.findMany({ orderBy: { id: 'asc' } }));
  const pending = await database.query<{ id: string; debits: number; debts: number }>(Prisma.sql`
    SELECT wallet_id AS id, count(*) FILTER (WHERE type = 'debit')::float8 AS debits,
           count(*) FILTER (WHERE type <> 'debit')::float8 AS debts
      FROM $schema.wallet_transactions WHERE state = 'pending' GROUP BY wallet_id`);
  return wallets.map(({ id, url }) => {
    const { debits = 0, debts = 0 } = pending.find((counts) => counts.id === id) ?? {};
    return { id, origin: new URL(url).origin, pendingDebits: debits, pendingDebts: debts };
  });
}

/** Gives their number. */
export async function endTokens(database: Database, commands: CommandRunner): Promise<number> {
  const pages = walk<{ id: string }>(database, {
    pageSize: PLAYERS_A_STEP,
    page: (prisma, last, take) =>
      prisma.player.findMany({
        where: { id: { gt: last?.id } },
        select: { id: true },
        orderBy: { id: 'asc' },
        take,
      }),
  });
  let ended = 0;
  for await (const page of pages) {
    const playerIds = page.map(({ id }) => id);
    ended += await database.run((prisma) => prisma.token.count({ where: { playerId: { in: playerIds } } }));
    await commands.write({ kind: 'sign-out', playerIds });
  }
  return ended;
}

/** Gives their number. */
export async function revokeKeys(database: Database, commands: CommandRunner): Promise<number> {
  const keys = await database.run((prisma) => prisma.staffKey.findMany({ where: { revokedAt: null } }));
  for (const { id } of keys) await commands.write({ kind: 'revoke-key-alone', id });
  return keys.length;
}

export async function closeSessions(
  database: Database,
  closeSession: RecoveryServices['closeSession'],
): Promise<Closings> {
  // Closing a tournament's session opens its successor, which must stay open.
  const newest = await database.run((prisma) =>
    prisma.session.findFirst({ select: { id: true }, orderBy: { id: 'desc' } }),
  );
  // Closed sessions are read too: a query that skipped millions of them could run out of time.
  const pages = walk<{ id: string; status: string }>(database, {
    pageSize: SESSIONS_A_QUERY,
    page: (prisma, last, take) =>
      prisma.session.findMany({
        where: { id: { gt: last?.id, lte: newest?.id } },
        select: { id: true, status: true },
        orderBy: { id: 'asc' },
        take,
      }),
  });
  const closings: Closings = { sessionsClosed: 0, roundsPlayedOut: 0, damagedSessionIds: [] };
  for await (const page of pages) {
    for (const { id } of page.filter(({ status }) => status === 'open')) {
      try {
        if (await closeSession(id)) closings.roundsPlayedOut++;
        closings.sessionsClosed++;
      } catch (error) {
        if (isOfDatabase(error)) throw error;
        closings.damagedSessionIds.push(id);
      }
    }
  }
  return closings;
}
