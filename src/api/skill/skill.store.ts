import { Injectable } from '@nestjs/common';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import type { PeriodQuery } from '../http/period.js';
import { seatsByTime } from '../rounds/seats-by-time.sql.js';

const { sql } = Prisma;
const IN_TOURNAMENT = sql`bool_or(tournament_id IS NOT NULL) AS "inTournament"`;

export interface PlayedRound {
  id: string;
  settledAt: string;
  inTournament: boolean;
}

@Injectable()
export class SkillStore {
  constructor(private readonly database: Database) {}

  /** The player's next rounds after `last`, oldest first. As one JSON text, they cost Prisma far less than rows. */
  async rounds(
    playerId: string,
    { from, to }: PeriodQuery,
    last: PlayedRound | undefined,
    take: number,
  ): Promise<PlayedRound[]> {
    const [{ json }] = await this.database.query<{ json: string | null }>(sql`
      SELECT json_agg(page ORDER BY "settledAt", id)::text AS json FROM (
        SELECT round_id AS id, settled_at AS "settledAt", "inTournament"
          FROM ${seatsByTime(playerId, { from, to, last }, IN_TOURNAMENT)} s LIMIT ${take}) page`);
    return JSON.parse(json ?? '[]') as PlayedRound[];
  }
}
