import { Injectable } from '@nestjs/common';
import type { RoundRecord } from '../../core/engine/record.js';
import type { LimitsAsSet, LossLimit } from '../../core/play/standing.js';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';

/** A decision, with the range of its player's ledger entries in which the last one before it lies. */
export interface Moment {
  roundId: string;
  decision: number;
  playerId: string;
  at: string;
  least: number;
  most: number | null;
}

export interface PastFunds extends Pick<Moment, 'roundId' | 'decision' | 'at'> {
  balance: number;
  wallet: string | null;
  sides: LimitsAsSet | null;
  losses: Record<LossLimit, number>;
}

@Injectable()
export class ReviewFundsStore {
  constructor(private readonly database: Database) {}

  async at(moments: Moment[]): Promise<PastFunds[]> {
    const rows = await this.database.query<{ json: string }>(Prisma.sql`
      SELECT json_build_object('roundId', "roundId", 'decision', decision, 'at', at,
               'balance', balance_after, 'wallet', wallet_id, 'sides', sides,
               'losses', CASE WHEN sides IS NOT NULL THEN json_build_object(
                 'dailyLoss', $schema.loss_since(p.id, date_trunc('day', at, 'UTC'), sequence),
                 'weeklyLoss', $schema.loss_since(p.id, date_trunc('week', at, 'UTC'), sequence),
                 'monthlyLoss', $schema.loss_since(p.id, date_trunc('month', at, 'UTC'), sequence)) END)::text AS json
        FROM json_to_recordset(${JSON.stringify(moments)}::json)
               AS m ("roundId" text, decision integer, "playerId" uuid, at timestamptz, "least" integer, most integer)
        JOIN $schema.accounts p ON p.id = "playerId"
       CROSS JOIN LATERAL (
               SELECT sequence, balance_after FROM $schema.ledger
                WHERE player_id = p.id AND sequence = (
                  SELECT greatest(m."least", $schema.last_entry_before(p.id, coalesce(most, p.last_sequence), at)))
                LIMIT 1) entry
        LEFT JOIN LATERAL (
               SELECT after AS sides FROM $schema.operator_log
                WHERE action = 'limits-changed' AND subject_id = p.id::text AND created_at <= at
                ORDER BY created_at DESC, id DESC LIMIT 1) limits ON true`);
    return rows.map(({ json }) => JSON.parse(json) as PastFunds);
  }

  /** Of a tournament's round. */
  async entrantsChipsBefore({ id, tournamentId, seats }: RoundRecord): Promise<number> {
    const [{ chips }] = await this.database.query<{ chips: number }>(Prisma.sql`
      SELECT (starting_chips + (
        SELECT coalesce(sum(payout - wagered), 0) FROM $schema.sessions s
          JOIN $schema.rounds r ON r.session_id = s.id AND r.id < ${id}::uuid
          JOIN $schema.round_seats seat ON (seat.settled_at, seat.round_id) = (r.settled_at, r.id)
         WHERE s.owner_id = ${seats[0].playerId}::uuid AND s.tournament_id = t.id))::float8 AS chips
        FROM $schema.tournaments t WHERE t.id = ${tournamentId}::uuid`);
    return chips;
  }
}
