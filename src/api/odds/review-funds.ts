import { Injectable } from '@nestjs/common';
import { movementsOf } from '../../core/engine/movements.js';
import { playerAt, type RoundRecord } from '../../core/engine/record.js';
import { fundsOf, spendable } from '../../core/play/spending.js';
import type { LimitsAsSet, LossLimit } from '../../core/play/standing.js';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import { type EntryOfRound, LedgerStore } from '../ledger/ledger.store.js';

/** A decision, with the range of its player's ledger entries in which the last one before it lies. */
interface Moment {
  decision: number;
  playerId: string;
  at: string;
  least: number;
  most: number | null;
}

interface Row extends Pick<Moment, 'decision' | 'at'> {
  balance: number;
  sides: LimitsAsSet | null;
  losses: Record<LossLimit, number>;
}

function momentsOf(round: RoundRecord, entries: EntryOfRound[]): Moment[] {
  return round.events.flatMap((event, index) => {
    if (event.type !== 'action') return [];
    const playerId = playerAt(round, event.seat);
    const own = entries.filter((entry) => entry.playerId === playerId);
    const made = movementsOf(round.events.slice(0, index)).filter(
      ({ seat }) => playerAt(round, seat) === playerId,
    ).length;
    if (own.length < made) return [];
    const most = made < own.length ? own[made].sequence - 1 : null;
    // A decision that staked has its own place in the ledger.
    const least = event.amount > 0 && most !== null ? most : own[made - 1].sequence;
    return { decision: event.sequence, playerId, at: event.at, least, most };
  });
}

function spendableAt({ at, balance, sides, losses }: Row): number {
  const standing = sides && {
    ...sides,
    restrictions: [],
    usage: { ...losses, openRounds: 0, lastRoundAt: null },
  };
  return spendable(fundsOf({ account: { balance }, standing }, Date.parse(at)));
}

/** Works out from the ledger and the operator log what a player could stake at each decision of a settled round. */
@Injectable()
export class ReviewFunds {
  constructor(
    private readonly database: Database,
    private readonly ledger: LedgerStore,
  ) {}

  /** By the `sequence` of each decision's event. With `onlyPlayerId`, the other players' decisions are left out. */
  async of(round: RoundRecord, onlyPlayerId?: string): Promise<Map<number, number>> {
    const entries = (await this.ledger.ofRounds([round.id])).filter(
      ({ playerId }) => !onlyPlayerId || playerId === onlyPlayerId,
    );
    const rows = await this.database.query<{ json: string }>(Prisma.sql`
      SELECT json_build_object('decision', decision, 'at', at, 'balance', balance_after, 'sides', sides,
               'losses', CASE WHEN sides IS NOT NULL THEN json_build_object(
                 'dailyLoss', $schema.loss_since(p.id, date_trunc('day', at, 'UTC'), sequence),
                 'weeklyLoss', $schema.loss_since(p.id, date_trunc('week', at, 'UTC'), sequence),
                 'monthlyLoss', $schema.loss_since(p.id, date_trunc('month', at, 'UTC'), sequence)) END)::text AS json
        FROM json_to_recordset(${JSON.stringify(momentsOf(round, entries))}::json)
               AS m (decision integer, "playerId" uuid, at timestamptz, "least" integer, most integer)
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
    return new Map(
      rows.map(({ json }) => JSON.parse(json) as Row).map((row) => [row.decision, spendableAt(row)]),
    );
  }
}
