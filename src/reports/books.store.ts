import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { Prisma } from '../database/generated/client.js';
import { scan } from '../database/scan.js';
import { allOf, instant } from '../database/sql-parts.js';

const { sql } = Prisma;
const PAGE_SIZE = 1000;

/** A ledger entry, with what is known of its player and its round. Times are in milliseconds. */
export interface ChainedEntry {
  playerId: string;
  sequence: number;
  amount: number;
  balanceAfter: number;
  createdAt: number;
  /** Null if the player is missing. */
  sandbox: boolean | null;
  roundId: string | null;
  roundExists: boolean;
  settledAt: number | null;
}

/** A player's row beside its last ledger entry, read at one moment. */
export interface Wallet {
  id: string;
  balance: number;
  lastSequence: number;
  ledgerBalance: number;
  ledgerSequence: number;
}

/** An operator log entry about a player, with whether the player is still there. */
export interface LoggedPlayer {
  id: string;
  subjectId: string;
  missing: boolean;
}

/** The readings of a reconciliation. Each walks its table in pages, as the ledger only ever grows. */
@Injectable()
export class BooksStore {
  constructor(private readonly database: Database) {}

  /** Makes sure that nothing more can be written before `until`, or before now if that is earlier, and says which. */
  async close(until: Date | undefined): Promise<Date> {
    const [{ closed }] = await this.database.query<{ closed: Date }>(
      sql`SELECT close_books(${until ? instant(until) : null}) AS closed`,
    );
    return closed;
  }

  entriesByPlayer(): AsyncGenerator<ChainedEntry[]> {
    return scan<ChainedEntry>(this.database, {
      pageSize: PAGE_SIZE,
      after: (last) => sql`
        SELECT l.player_id AS "playerId", l.sequence, l.amount::float8, l.balance_after::float8 AS "balanceAfter",
               epoch_ms(l.created_at) AS "createdAt", (SELECT sandbox FROM players WHERE id = l.player_id),
               l.round_id AS "roundId", r.id IS NOT NULL AS "roundExists", epoch_ms(r.settled_at) AS "settledAt"
          FROM ledger l LEFT JOIN LATERAL (SELECT id, settled_at FROM rounds WHERE id = l.round_id LIMIT 1) r ON true
         WHERE ${allOf(last && sql`(l.player_id, l.sequence) > (${last.playerId}::uuid, ${last.sequence})`)}
         ORDER BY l.player_id, l.sequence`,
    });
  }

  wallets(sandbox: boolean): AsyncGenerator<Wallet[]> {
    return scan<Wallet>(this.database, {
      pageSize: PAGE_SIZE,
      after: (last) => sql`
        SELECT p.id, p.sandbox, p.balance::float8, p.last_sequence AS "lastSequence",
               coalesce(l.balance_after, 0)::float8 AS "ledgerBalance", coalesce(l.sequence, 0) AS "ledgerSequence"
          FROM players p
          LEFT JOIN LATERAL (SELECT * FROM ledger WHERE player_id = p.id ORDER BY sequence DESC LIMIT 1) l ON true
         WHERE ${allOf(last && sql`p.id > ${last.id}::uuid`)}
         ORDER BY p.id`,
      sieve: [sql`sandbox = ${sandbox}`],
    });
  }

  loggedPlayers(): AsyncGenerator<LoggedPlayer[]> {
    return scan<LoggedPlayer>(this.database, {
      pageSize: PAGE_SIZE,
      after: (last) => sql`
        SELECT o.id, o.subject_id AS "subjectId", (SELECT id FROM players WHERE id = o.subject_id::uuid) IS NULL AS missing
          FROM operator_log o
         WHERE ${allOf(sql`o.action IN ('player-created', 'transfer')`, last && sql`o.id > ${last.id}::uuid`)}
         ORDER BY o.id`,
    });
  }
}
