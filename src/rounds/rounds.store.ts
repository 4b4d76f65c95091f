import { Injectable } from '@nestjs/common';
import { type ExportedRound, type TableTerms, termsOf } from '../audit/receipt.js';
import { Database } from '../database/database.js';
import { Prisma } from '../database/generated/client.js';
import { type Scan, scan } from '../database/scan.js';
import { allOf, type Condition, instant } from '../database/sql-parts.js';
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

function select(where: Prisma.Sql, order: Prisma.Sql): Prisma.Sql {
  return sql`
    SELECT r.id, r.session_id AS "sessionId", r.table_id AS "tableId", r.format_version AS "formatVersion",
           r.sandbox, r.stacked, epoch_ms(r.settled_at) AS "settledAt", r.record,
           (SELECT server_seed FROM revealed_seeds s
             WHERE s.session_id = r.session_id AND s.shoe_number = r.shoe_number) AS "revealedSeed"
      FROM rounds r WHERE ${where} ORDER BY ${order}`;
}

function playedBy({ playerId, sessionId }: RoundFilter): Prisma.Sql {
  return allOf(
    playerId && sql`r.id IN (SELECT round_id FROM round_players WHERE player_id = ${playerId}::uuid)`,
    sessionId && sql`r.session_id = ${sessionId}::uuid`,
  );
}

function sieveOf({ playerId, tableId, outcome, sandbox }: RoundFilter): Condition[] {
  return [
    tableId && sql`"tableId" = ${tableId}`,
    sandbox !== undefined && sql`sandbox = ${sandbox}`,
    // The search in the text spares most rows the parsing.
    outcome &&
      sql`CASE WHEN strpos(record, ${`"outcome":"${outcome}"`}) > 0
          THEN record::jsonb @> ${JSON.stringify({ seats: [{ playerId, hands: [{ outcome }] }] })}::jsonb END`,
  ];
}

const settlementKey = ({ settledAt, id }: RoundKey): Prisma.Sql =>
  sql`(${instant(settledAt ?? 0)}, ${id}::uuid)`;

// A page's cursor replaces the bound on its side: given both, PostgreSQL may start every scan at the bound.

function startedBefore(filter: RoundFilter, before: RoundKey | undefined): Prisma.Sql {
  const where = allOf(
    playedBy(filter),
    // In this order an index finds a table's rounds, which spares the sieve the rest.
    filter.tableId && sql`r.table_id = ${filter.tableId}`,
    before && sql`r.id < ${before.id}::uuid`,
  );
  return select(where, sql`r.id DESC`);
}

function settledBefore(filter: RoundFilter, before: RoundKey | undefined): Prisma.Sql {
  const { from, to } = filter;
  const where = allOf(
    playedBy(filter),
    from && sql`r.settled_at >= ${instant(from)}`,
    before && !(to && (before.settledAt ?? 0) >= to.getTime())
      ? sql`(r.settled_at, r.id) < ${settlementKey(before)}`
      : to && sql`r.settled_at < ${instant(to)}`,
  );
  return select(where, sql`r.settled_at DESC, r.id DESC`);
}

function settledAfter(filter: RoundFilter & { to: Date }, last: RoundKey | undefined): Prisma.Sql {
  const { from, to } = filter;
  const where = allOf(
    playedBy(filter),
    last ? sql`(r.settled_at, r.id) > ${settlementKey(last)}` : from && sql`r.settled_at >= ${instant(from)}`,
    sql`r.settled_at < ${instant(to)}`,
  );
  return select(where, sql`r.settled_at, r.id`);
}

@Injectable()
export class RoundsStore {
  constructor(
    private readonly database: Database,
    private readonly tables: TablesService,
  ) {}

  find(id: string): Promise<StoredRound | undefined> {
    return this.first(select(sql`r.id = ${id}::uuid`, sql`r.id`));
  }

  previous(round: StoredRound): Promise<StoredRound | undefined> {
    return this.first(startedBefore({ sessionId: round.sessionId }, round));
  }

  /** By when they began or, within a period, by when they were settled. */
  newestFirst(
    filter: RoundFilter,
    before: RoundKey | undefined,
    pageSize: number,
  ): AsyncGenerator<StoredRound[]> {
    const olderThan = filter.from || filter.to ? settledBefore : startedBefore;
    return this.pages(filter, pageSize, (last) => olderThan(filter, last ?? before));
  }

  settledOldestFirst(filter: RoundFilter & { to: Date }): AsyncGenerator<StoredRound[]> {
    return this.pages(filter, PAGE_SIZE, (last) => settledAfter(filter, last));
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

  private async first(rows: Prisma.Sql): Promise<StoredRound | undefined> {
    const [row] = await this.database.query<Row>(sql`${rows} LIMIT 1`);
    return row && parse(row);
  }

  private async *pages(
    filter: RoundFilter,
    pageSize: number,
    after: Scan<Row>['after'],
  ): AsyncGenerator<StoredRound[]> {
    for await (const page of scan(this.database, { pageSize, after, sieve: sieveOf(filter) }))
      yield page.map(parse);
  }
}
