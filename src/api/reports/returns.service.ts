import { Injectable } from '@nestjs/common';
import { type HouseEdges, ReturnsTally } from '../../core/analysis/returns-tally.js';
import { fieldsOf } from '../../core/books/chips.js';
import type { SideBetType } from '../../core/engine/side-bets.js';
import { invalidRequest } from '../../core/problems/problem.js';
import { isoOrNull } from '../http/time.js';
import { STAFF_ASKER } from '../odds/analyst.js';
import { OddsService } from '../odds/odds.service.js';
import { TablesService } from '../tables/tables.service.js';
import type { ClosedPeriod } from './closed-period.js';
import type { ReturnsDto } from './reports.dto.js';
import { ReturnsStore, type SeatFilter } from './returns.store.js';

const MAX_ROWS = 10_000;

@Injectable()
export class ReturnsService {
  constructor(
    private readonly store: ReturnsStore,
    private readonly tables: TablesService,
    private readonly odds: OddsService,
  ) {}

  async report(period: ClosedPeriod, filter: SeatFilter): Promise<ReturnsDto> {
    const tally = new ReturnsTally();
    for await (const { day, rows } of this.store.sums(period, filter)) {
      for (const sums of rows) tally.add(day, sums);
      if (tally.tableDays > MAX_ROWS)
        throw invalidRequest({
          pointer: '/from',
          detail: `must leave at most ${MAX_ROWS} rows; shorten the period`,
        });
    }

    const edges = new Map<string, HouseEdges>();
    for (const [tableId, sideBets] of tally.played) edges.set(tableId, await this.edgesOf(tableId, sideBets));
    const { from, to, chips } = period;
    return {
      from: isoOrNull(from),
      to: to.toISOString(),
      ...fieldsOf(chips),
      ...tally.rows(edges),
    };
  }

  private async edgesOf(tableId: string, sideBets: SideBetType[]): Promise<HouseEdges> {
    const { rules } = await this.tables.definition(tableId);
    const edges: HouseEdges = { main: await this.odds.houseEdge(rules, STAFF_ASKER), sideBets: new Map() };
    for (const type of sideBets)
      edges.sideBets.set(type, await this.odds.sideBetEdge(type, rules, STAFF_ASKER));
    return edges;
  }
}
