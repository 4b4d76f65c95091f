import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import type { Call } from '../http/caller.js';
import { whileClientWaits } from '../http/long-search.js';
import { endOfPeriod } from '../http/period.js';
import { invalidRequest } from '../problems/problem.js';
import { OddsService } from '../odds/odds.service.js';
import { RoundsStore } from '../rounds/rounds.store.js';
import { TablesService } from '../tables/tables.service.js';
import type { ReturnsDto, ReturnsQuery, TableReturnDto } from './reports.dto.js';
import { ReturnTally } from './return-tally.js';

const MAX_ROWS = 10_000;

function tallyIn(tallies: Map<string, ReturnTally>, key: string, tableId: string): ReturnTally {
  const tally = tallies.get(key) ?? new ReturnTally(tableId);
  tallies.set(key, tally);
  return tally;
}

@Injectable()
export class ReturnsService {
  constructor(
    private readonly database: Database,
    private readonly rounds: RoundsStore,
    private readonly tables: TablesService,
    private readonly odds: OddsService,
  ) {}

  async report(call: Call, query: ReturnsQuery): Promise<ReturnsDto> {
    const to = endOfPeriod(query, await this.database.now());
    const daily = new Map<string, ReturnTally>();
    const totals = new Map<string, ReturnTally>();
    for await (const page of whileClientWaits(call, this.rounds.settledOldestFirst({ ...query, to }))) {
      for (const { round, tableId } of page.filter(({ stacked }) => !stacked)) {
        tallyIn(daily, `${round.settledAt?.slice(0, 10)} ${tableId}`, tableId).add(round);
        tallyIn(totals, tableId, tableId).add(round);
      }
      if (daily.size > MAX_ROWS)
        throw invalidRequest({
          pointer: '/from',
          detail: `must leave at most ${MAX_ROWS} rows; shorten the period`,
        });
    }

    const report: ReturnsDto = {
      from: query.from?.toISOString() ?? null,
      to: to.toISOString(),
      sandbox: query.sandbox,
      data: [],
      totals: [],
    };
    const sorted = (tallies: Map<string, ReturnTally>): [string, ReturnTally][] =>
      [...tallies].sort(([a], [b]) => (a < b ? -1 : 1));
    for (const [key, tally] of sorted(daily))
      report.data.push({ day: key.slice(0, 10), ...(await this.describe(tally, call.caller.id)) });
    for (const [, tally] of sorted(totals)) report.totals.push(await this.describe(tally, call.caller.id));
    return report;
  }

  private async describe(
    { tableId, main, wagered, paid, sideBets }: ReturnTally,
    asker: string,
  ): Promise<TableReturnDto> {
    const { rules } = await this.tables.definition(tableId);
    const sideBetRows = [...sideBets].map(
      async ([type, { rounds, bet, net, actualReturn, standardError }]) => ({
        type,
        rounds,
        wagered: bet,
        paid: bet + net,
        actualReturn,
        standardError,
        theoreticalReturn: -(await this.odds.sideBetEdge(type, rules.decks, asker)),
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
      theoreticalReturn: -(await this.odds.houseEdge(rules, asker)),
    };
  }
}
