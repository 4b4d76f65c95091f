import { Injectable } from '@nestjs/common';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import { scan } from '../../store/database/scan.js';
import type { PeriodQuery } from '../http/period.js';
import { seatsByTime } from '../rounds/seats-by-time.sql.js';

const { sql } = Prisma;
const PAGE_SIZE = 1000;
const SUMS = sql`sum(wagered)::float8 AS wagered, sum(payout)::float8 AS paid,
  coalesce(string_agg(array_to_string(outcomes, ','), ','), '') AS outcomes,
  bool_or(tournament_id IS NOT NULL) AS "inTournament"`;

/** One player's seats in one round. */
interface Row {
  id: string;
  settledAt: Date;
  wagered: number;
  paid: number;
  outcomes: string;
}

@Injectable()
export class StatisticsStore {
  constructor(private readonly database: Database) {}

  /** Less those of tournaments, whose chips are not the player's. */
  rounds(playerId: string, { from, to }: PeriodQuery, signal: AbortSignal): AsyncGenerator<Row[]> {
    return scan<Row>(this.database, {
      pageSize: PAGE_SIZE,
      signal,
      after: (last) => sql`
        SELECT round_id AS id, settled_at AS "settledAt", wagered, paid, outcomes, "inTournament"
          FROM ${seatsByTime(playerId, { from, to, last }, SUMS)} s`,
      unindexed: [sql`NOT "inTournament"`],
    });
  }
}
