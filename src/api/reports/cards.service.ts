import { Injectable } from '@nestjs/common';
import { CardTally } from '../../core/analysis/card-tally.js';
import { firstDealOf } from '../../core/analysis/first-deal.js';
import { fieldsOf } from '../../core/books/chips.js';
import { readEvents } from '../../core/history/notation.js';
import { unlessMissing } from '../../core/problems/problem.js';
import { isoOrNull } from '../http/time.js';
import { TablesService } from '../tables/tables.service.js';
import { CardsStore } from './cards.store.js';
import type { ClosedPeriod } from './closed-period.js';
import type { CardsReportDto } from './reports.dto.js';

@Injectable()
export class CardsService {
  constructor(
    private readonly store: CardsStore,
    private readonly tables: TablesService,
  ) {}

  async report(period: ClosedPeriod, tableId: string | undefined): Promise<CardsReportDto> {
    // Past a round under way, players could pick the cards that count by leaving some hands unfinished.
    const underWay = await this.store.oldestUnderWay(period, tableId);
    const to = underWay?.startedAt ?? period.to;
    const tally = new CardTally();
    let damagedRounds = 0;
    for await (const page of this.store.firstRounds({ ...period, to }, tableId)) {
      for (const round of page) {
        const table = await this.tables.definition(round.tableId).catch(unlessMissing);
        try {
          if (table) tally.add(firstDealOf(readEvents(round.events)), table.rules);
          else damagedRounds++;
        } catch (error) {
          if (!(error instanceof RangeError)) throw error;
          damagedRounds++;
        }
      }
    }
    return {
      from: isoOrNull(period.from),
      to: to.toISOString(),
      ...fieldsOf(period.chips),
      waitingForRoundId: underWay?.id ?? null,
      damagedRounds,
      ...tally.evidence(),
    };
  }
}
