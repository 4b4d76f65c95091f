import { Injectable } from '@nestjs/common';
import { ReturnEstimate } from '../../core/analysis/return-estimate.js';
import { fieldsOf } from '../../core/books/chips.js';
import type { SideBetType } from '../../core/engine/side-bets.js';
import { invalidRequest } from '../../core/problems/problem.js';
import { STAFF_ASKER } from '../odds/analyst.js';
import { OddsService } from '../odds/odds.service.js';
import { TablesService } from '../tables/tables.service.js';
import type { ClosedPeriod } from './period.js';
import type { ReturnsDto, TableReturnDto } from './reports.dto.js';
import { ReturnsStore, type SeatFilter, type TableSums } from './returns.store.js';

const MAX_ROWS = 10_000;

/** The rounds of one table, with the main game and each side bet kept apart. */
interface TableReturns {
  tableId: string;
  wagered: bigint;
  paid: bigint;
  main: ReturnEstimate;
  sideBets: Map<SideBetType, ReturnEstimate>;
}

function addTo(all: Map<string, TableReturns>, key: string, sums: TableSums): void {
  const { tableId, sideBet } = sums;
  const table = all.get(key) ?? {
    tableId,
    wagered: 0n,
    paid: 0n,
    main: new ReturnEstimate(),
    sideBets: new Map<SideBetType, ReturnEstimate>(),
  };
  all.set(key, table);
  table.wagered += sums.wagered;
  table.paid += sums.paid;
  const estimate = sideBet ? (table.sideBets.get(sideBet) ?? new ReturnEstimate()) : table.main;
  if (sideBet) table.sideBets.set(sideBet, estimate);
  estimate.add(sums);
}

const sorted = (all: Map<string, TableReturns>): [string, TableReturns][] =>
  [...all].sort(([a], [b]) => (a < b ? -1 : 1));

@Injectable()
export class ReturnsService {
  constructor(
    private readonly store: ReturnsStore,
    private readonly tables: TablesService,
    private readonly odds: OddsService,
  ) {}

  async report(period: ClosedPeriod, filter: SeatFilter): Promise<ReturnsDto> {
    const daily = new Map<string, TableReturns>();
    const totals = new Map<string, TableReturns>();
    for await (const { day, rows } of this.store.sums(period, filter)) {
      for (const sums of rows) {
        addTo(daily, `${day} ${sums.tableId}`, sums);
        addTo(totals, sums.tableId, sums);
      }
      if (daily.size > MAX_ROWS)
        throw invalidRequest({
          pointer: '/from',
          detail: `must leave at most ${MAX_ROWS} rows; shorten the period`,
        });
    }

    const { from, to, chips } = period;
    const report: ReturnsDto = {
      from: from?.toISOString() ?? null,
      to: to.toISOString(),
      ...fieldsOf(chips),
      data: [],
      totals: [],
    };
    for (const [key, table] of sorted(daily))
      report.data.push({ day: key.slice(0, 10), ...(await this.describe(table)) });
    for (const [, table] of sorted(totals)) report.totals.push(await this.describe(table));
    return report;
  }

  private async describe({ tableId, main, wagered, paid, sideBets }: TableReturns): Promise<TableReturnDto> {
    const { rules } = await this.tables.definition(tableId);
    const theoreticalReturn = -(await this.odds.houseEdge(rules, STAFF_ASKER));
    const sideBetRows = [...sideBets].map(
      async ([type, { rounds, bet, net, actualReturn, standardError }]) => ({
        type,
        rounds,
        wagered: bet,
        paid: bet + net,
        actualReturn,
        standardError,
        theoreticalReturn: -(await this.odds.sideBetEdge(type, rules, STAFF_ASKER)),
      }),
    );
    return {
      tableId,
      sideBets: await Promise.all(sideBetRows),
      rounds: main.rounds,
      initialBets: main.bet,
      wagered,
      paid,
      actualReturn: main.actualReturn,
      standardError: main.standardError,
      theoreticalReturn,
      outsideBand: main.isFarFrom(theoreticalReturn),
    };
  }
}
