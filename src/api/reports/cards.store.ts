import { Injectable } from '@nestjs/common';
import { startOfRound } from '../../core/history/round-id.js';
import type { RoundRow } from '../../core/history/round-row.js';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import { scan } from '../../store/database/scan.js';
import { allOf } from '../../store/database/sql-parts.js';
import { playedWith } from '../../store/database/which-chips.js';
import { leastIdAt } from '../rounds/round-ids.sql.js';
import type { ClosedPeriod } from './closed-period.js';

const { sql } = Prisma;
const PAGE_SIZE = 500;

export type FirstRound = Pick<RoundRow, 'id' | 'tableId' | 'events'>;

/** Finds rounds by when they began, since when they are settled depends on their cards. */
@Injectable()
export class CardsStore {
  constructor(private readonly database: Database) {}

  async oldestUnderWay(
    { from, to, chips }: ClosedPeriod,
    tableId: string | undefined,
  ): Promise<{ id: string; startedAt: Date } | undefined> {
    const where = allOf(
      sql`o.round_id >= ${leastIdAt(from)} AND o.round_id < ${leastIdAt(to)}`,
      playedWith(chips, 's'),
      tableId && sql`s.table_id = ${tableId}`,
    );
    const [round] = await this.database.query<{ id: string }>(sql`
      SELECT o.round_id AS id FROM $schema.open_stakes o JOIN $schema.sessions s ON s.id = o.session_id
       WHERE ${where} ORDER BY o.round_id LIMIT 1`);
    return round && { id: round.id, startedAt: startOfRound(round.id) };
  }

  /** The settled, unstacked rounds that drew the first card of a shoe. */
  firstRounds(
    { from, to, chips, signal }: ClosedPeriod,
    tableId: string | undefined,
  ): AsyncGenerator<FirstRound[]> {
    return scan<FirstRound>(this.database, {
      pageSize: PAGE_SIZE,
      signal,
      after: (last) => sql`
        SELECT * FROM $schema.rounds
         WHERE ${allOf(
           tableId && sql`table_id = ${tableId}`,
           last ? sql`id > ${last.id}::uuid` : sql`id >= ${leastIdAt(from)}`,
           sql`id < ${leastIdAt(to)}`,
         )}
         ORDER BY id`,
      unindexed: [sql`first_card = 0 AND NOT stacked`, playedWith(chips)],
      columns: sql`r.id, r.table_id AS "tableId", r.events`,
    });
  }
}
