import { Injectable } from '@nestjs/common';
import type { ChipsFilter } from '../../core/books/chips.js';
import type { RoundRow } from '../../core/history/round-row.js';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import { leadsWith } from '../../store/database/index-order.js';
import { allOf } from '../../store/database/sql-parts.js';
import { playedWith } from '../../store/database/which-chips.js';
import { leastIdAt } from '../rounds/round-ids.sql.js';

const { sql } = Prisma;
const PAGE_SIZE = 500;
/** About what the deepest shoe holds. */
const EARLIER_PAGE_SIZE = 80;

export interface AdvantageFilter {
  from?: Date;
  to?: Date;
  tableId?: string;
  chips?: ChipsFilter;
  brand?: string;
}

export interface TableInPeriod {
  id: string;
  /** Where its walk ends, so that play cannot keep it going. Null if the period has no round there. */
  lastRoundId: string | null;
}

export interface ShoeRound extends Pick<
  RoundRow,
  'id' | 'sessionId' | 'number' | 'shoeNumber' | 'firstCard' | 'stacked' | 'playerIds' | 'events' | 'sandbox'
> {
  currency: string | null;
  retiredShoe: boolean;
  /** Whether it passes the filter. */
  wanted: boolean;
}

const columns = ({ from, chips, brand }: AdvantageFilter): Prisma.Sql => sql`
  id, session_id AS "sessionId", number, shoe_number AS "shoeNumber", first_card AS "firstCard", stacked,
  array_remove(coalesce(player_ids, '{}'), NULL) AS "playerIds", events, sandbox, currency,
  server_seed IS NOT NULL AS "retiredShoe",
  (${allOf(
    sql`id >= ${leastIdAt(from)}`,
    chips ? playedWith(chips) : sql`tournament_id IS NULL`,
    brand && sql`brand = ${brand}`,
  )}) IS TRUE AS wanted`;

/** Each query gives one short page, and an empty one at the end. It reads settled rounds only, and no seed. */
@Injectable()
export class AdvantageStore {
  constructor(private readonly database: Database) {}

  tables({ from, to, tableId }: AdvantageFilter, after?: TableInPeriod): Promise<TableInPeriod[]> {
    return this.database.query<TableInPeriod>(sql`
      SELECT t.id, (
        SELECT r.id FROM $schema.rounds r
         WHERE ${allOf(
           leadsWith(sql`table_id`, sql`t.id`),
           sql`r.id >= ${leastIdAt(from)}`,
           to && sql`r.id < ${leastIdAt(to)}`,
         )}
         ORDER BY table_id DESC, r.id DESC LIMIT 1) AS "lastRoundId"
        FROM $schema.tables t
       WHERE ${allOf(tableId && sql`t.id = ${tableId}`, after && sql`t.id > ${after.id}`)}
       ORDER BY t.id LIMIT ${PAGE_SIZE}`);
  }

  /** By id. An erased player has none. */
  async names(ids: string[]): Promise<Map<string, string>> {
    const players = await this.database.run((prisma) =>
      prisma.player.findMany({
        where: { id: { in: ids }, erasedAt: null },
        select: { id: true, name: true },
      }),
    );
    return new Map(players.map(({ id, name }) => [id, name]));
  }

  /** In the order in which they began. */
  rounds(filter: AdvantageFilter, table: TableInPeriod, after?: ShoeRound): Promise<ShoeRound[]> {
    return this.database.query<ShoeRound>(sql`
      SELECT ${columns(filter)} FROM $schema.rounds
       WHERE ${allOf(
         leadsWith(sql`table_id`, sql`${table.id}::text`),
         after ? sql`id > ${after.id}::uuid` : sql`id >= ${leastIdAt(filter.from)}`,
         sql`id <= ${table.lastRoundId}::uuid`,
       )}
       ORDER BY table_id, id LIMIT ${PAGE_SIZE}`);
  }

  /** Of its session, the latest first. */
  roundsBefore(filter: AdvantageFilter, { sessionId, id }: ShoeRound): Promise<ShoeRound[]> {
    return this.database.query<ShoeRound>(sql`
      SELECT ${columns(filter)} FROM $schema.rounds
       WHERE ${leadsWith(sql`session_id`, sql`${sessionId}::uuid`)} AND id < ${id}::uuid
       ORDER BY session_id DESC, id DESC LIMIT ${EARLIER_PAGE_SIZE}`);
  }
}
