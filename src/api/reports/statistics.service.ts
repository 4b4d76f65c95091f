import { Injectable } from '@nestjs/common';
import { type Outcome, OUTCOMES } from '../../core/engine/hand.js';
import type { Caller } from '../../core/identity/caller.js';
import { Database } from '../../store/database/database.js';
import { Prisma } from '../../store/database/generated/client.js';
import { scan } from '../../store/database/scan.js';
import { Books } from '../../store/writes/books.js';
import { checkPeriod, type PeriodQuery } from '../http/period.js';
import { PlayersService } from '../players/players.service.js';
import { seatsByTime } from '../rounds/seats-by-time.js';
import type { StatisticsDto } from './statistics.dto.js';

const { sql } = Prisma;
const PAGE_SIZE = 1000;
const SUMS = sql`sum(wagered)::float8 AS wagered, sum(payout)::float8 AS paid,
  string_agg(array_to_string(outcomes, ','), ',') AS outcomes`;

/** One player's seats in one round. */
interface Row {
  id: string;
  settledAt: Date;
  wagered: number;
  paid: number;
  outcomes: string;
}

@Injectable()
export class StatisticsService {
  constructor(
    private readonly database: Database,
    private readonly players: PlayersService,
    private readonly books: Books,
  ) {}

  async of(caller: Caller, idOrMe: string, period: PeriodQuery, signal: AbortSignal): Promise<StatisticsDto> {
    checkPeriod(period);
    const { id } = await this.players.get(caller, idOrMe);
    await this.books.closeIfPast(period.to);
    const outcomes = Object.fromEntries(OUTCOMES.map((outcome) => [outcome, 0])) as StatisticsDto['outcomes'];
    const totals = { rounds: 0, hands: 0, wagered: 0, paid: 0 };
    for await (const page of this.rounds(id, period, signal)) {
      for (const round of page) {
        const hands = round.outcomes.split(',') as Outcome[];
        for (const outcome of hands) outcomes[outcome]++;
        totals.rounds++;
        totals.hands += hands.length;
        totals.wagered += round.wagered;
        totals.paid += round.paid;
      }
    }
    return { ...totals, net: totals.paid - totals.wagered, outcomes };
  }

  private rounds(playerId: string, { from, to }: PeriodQuery, signal: AbortSignal): AsyncGenerator<Row[]> {
    return scan<Row>(this.database, {
      pageSize: PAGE_SIZE,
      signal,
      after: (last) => sql`
        SELECT round_id AS id, settled_at AS "settledAt", wagered, paid, outcomes
          FROM ${seatsByTime(playerId, { from, to, last }, SUMS)} s`,
    });
  }
}
