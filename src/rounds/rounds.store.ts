import { Injectable } from '@nestjs/common';
import { type ExportedRound, type TableTerms, termsOf } from '../audit/receipt.js';
import { Database } from '../database/database.js';
import { Prisma } from '../database/generated/client.js';
import { allOf, inPages, instant } from '../database/keyset.js';
import type { RoundRecord } from '../engine/record.js';
import { TablesService } from '../tables/tables.service.js';
import type { RoundFilter } from './rounds.dto.js';

const { sql } = Prisma;
const PAGE_SIZE = 250;

/** A round with the columns that it is filed under. */
export interface StoredRound {
  id: string;
  sessionId: string;
  tableId: string;
  formatVersion: number;
  sandbox: boolean;
  stacked: boolean;
  settledAt: number | null;
  round: RoundRecord;
}

export type RoundKey = Pick<StoredRound, 'id' | 'settledAt'>;

interface Row extends Omit<StoredRound, 'round'> {
  record: string;
  revealedSeed: string | null;
}

function parse({ record, revealedSeed, ...columns }: Row): StoredRound {
  const round = JSON.parse(record) as RoundRecord;
  if (revealedSeed) round.shoe.serverSeed ??= revealedSeed;
  return { ...columns, round };
}

function matching({ playerId, sessionId, tableId, outcome, sandbox }: RoundFilter): Prisma.Sql {
  return allOf(
    playerId && sql`r.id IN (SELECT round_id FROM round_players WHERE player_id = ${playerId}::uuid)`,
    sessionId && sql`r.session_id = ${sessionId}::uuid`,
    tableId && sql`r.table_id = ${tableId}`,
    sandbox !== undefined && sql`r.sandbox = ${sandbox}`,
    // The search in the text spares most rows the parsing.
    outcome &&
      sql`CASE WHEN strpos(r.record, ${`"outcome":"${outcome}"`}) > 0
          THEN r.record::jsonb @> ${JSON.stringify({ seats: [{ playerId, hands: [{ outcome }] }] })}::jsonb END`,
  );
}

const settlementKey = ({ settledAt, id }: RoundKey): Prisma.Sql =>
  sql`(${instant(settledAt ?? 0)}, ${id}::uuid)`;

// A page's cursor replaces the bound on its side: given both, PostgreSQL may start every scan at the bound.
@Injectable()
export class RoundsStore {
  constructor(
    private readonly database: Database,
    private readonly tables: TablesService,
  ) {}

  async find(id: string): Promise<StoredRound | undefined> {
    return (await this.select(sql`r.id = ${id}::uuid`, sql`r.id`, 1))[0];
  }

  /** By when they began or, within a period, by when they were settled. */
  newestFirst(filter: RoundFilter, before: RoundKey | undefined, limit: number): Promise<StoredRound[]> {
    const { from, to } = filter;
    if (!from && !to)
      return this.select(
        allOf(matching(filter), before && sql`r.id < ${before.id}::uuid`),
        sql`r.id DESC`,
        limit,
      );
    const where = allOf(
      matching(filter),
      from && sql`r.settled_at >= ${instant(from)}`,
      before && !(to && (before.settledAt ?? 0) >= to.getTime())
        ? sql`(r.settled_at, r.id) < ${settlementKey(before)}`
        : to && sql`r.settled_at < ${instant(to)}`,
    );
    return this.select(where, sql`r.settled_at DESC, r.id DESC`, limit);
  }

  settledOldestFirst(filter: RoundFilter & { to: Date }): AsyncGenerator<StoredRound[]> {
    const { from, to } = filter;
    return inPages(PAGE_SIZE, (last: StoredRound | undefined, limit) => {
      const after = last
        ? sql`(r.settled_at, r.id) > ${settlementKey(last)}`
        : from && sql`r.settled_at >= ${instant(from)}`;
      return this.select(
        allOf(matching(filter), after, sql`r.settled_at < ${instant(to)}`),
        sql`r.settled_at, r.id`,
        limit,
      );
    });
  }

  /** Gives a function that adds its table to a round. It reads each table once, and never from the cache of play. */
  withTables(): (stored: StoredRound) => Promise<ExportedRound> {
    const terms = new Map<string, TableTerms>();
    return async ({ round, tableId, formatVersion }) => {
      const table = terms.get(tableId) ?? termsOf(await this.tables.get(tableId));
      terms.set(tableId, table);
      return { ...round, table, formatVersion };
    };
  }

  private async select(where: Prisma.Sql, order: Prisma.Sql, limit: number): Promise<StoredRound[]> {
    const rows = await this.database.query<Row>(sql`
      SELECT r.id, r.session_id AS "sessionId", r.table_id AS "tableId", r.format_version AS "formatVersion",
             r.sandbox, r.stacked, epoch_ms(r.settled_at) AS "settledAt", r.record,
             (SELECT server_seed FROM revealed_seeds s
               WHERE s.session_id = r.session_id AND s.shoe_number = r.shoe_number) AS "revealedSeed"
        FROM rounds r WHERE ${where} ORDER BY ${order} LIMIT ${limit}`);
    return rows.map(parse);
  }
}
