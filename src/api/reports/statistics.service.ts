import { Injectable } from '@nestjs/common';
import { type Outcome, OUTCOMES } from '../../core/engine/hand.js';
import type { Caller } from '../../core/identity/caller.js';
import { Books } from '../../store/writes/books.js';
import { checkPeriod, type PeriodQuery } from '../http/period.js';
import { PlayersService } from '../players/players.service.js';
import type { StatisticsDto } from './statistics.dto.js';
import { StatisticsStore } from './statistics.store.js';

@Injectable()
export class StatisticsService {
  constructor(
    private readonly store: StatisticsStore,
    private readonly players: PlayersService,
    private readonly books: Books,
  ) {}

  async of(caller: Caller, idOrMe: string, period: PeriodQuery, signal: AbortSignal): Promise<StatisticsDto> {
    checkPeriod(period);
    const { id, currency } = await this.players.get(caller, idOrMe);
    await this.books.closeIfPast(period.to);
    const outcomes = Object.fromEntries(OUTCOMES.map((outcome) => [outcome, 0])) as StatisticsDto['outcomes'];
    const totals = { rounds: 0, hands: 0, wagered: 0, paid: 0 };
    for await (const page of this.store.rounds(id, period, signal)) {
      for (const round of page) {
        const hands = round.outcomes.split(',') as Outcome[];
        // The reconciliation names a seat with any other.
        for (const outcome of hands) if (OUTCOMES.includes(outcome)) outcomes[outcome]++;
        totals.rounds++;
        totals.hands += hands.length;
        totals.wagered += round.wagered;
        totals.paid += round.paid;
      }
    }
    return { ...totals, net: totals.paid - totals.wagered, currency, outcomes };
  }
}
