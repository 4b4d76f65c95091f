import { Injectable } from '@nestjs/common';
import { gaugeOf } from '../../core/analysis/counting/shoe-watch.js';
import { chipsAskedFor } from '../../core/books/chips.js';
import { dealsPastOneRound } from '../../core/engine/shoe.js';
import { Standby, type Step } from '../../store/standby/standby.js';
import { CurrenciesService } from '../currencies/currencies.service.js';
import { checkPeriod } from '../http/period.js';
import { Pace } from '../pacing/pace.js';
import { STAFF_ASKER } from '../odds/analyst.js';
import { OddsService } from '../odds/odds.service.js';
import { TablesService } from '../tables/tables.service.js';
import type { AdvantageQuery, AdvantageReportDto } from './advantage.dto.js';
import {
  type AdvantageFilter,
  AdvantageStore,
  type ShoeRound,
  type TableInPeriod,
} from './advantage.store.js';
import { Findings } from './findings.js';
import { OpenShoes } from './open-shoes.js';

interface Search extends AdvantageFilter {
  signal: AbortSignal;
  onStandby: Step;
}

/** Every query, and the reading of every round, is a step of `Pace`, which stands in for the caller's share of the pool. */
@Injectable()
export class AdvantageService {
  constructor(
    private readonly store: AdvantageStore,
    private readonly tables: TablesService,
    private readonly odds: OddsService,
    private readonly currencies: CurrenciesService,
    private readonly pace: Pace,
    private readonly standby: Standby,
  ) {}

  async report(query: AdvantageQuery, signal: AbortSignal): Promise<AdvantageReportDto> {
    checkPeriod(query);
    await this.pace.step(signal, () => this.currencies.check(query));
    const { from, to, tableId, brand } = query;
    // A mistyped table must not read as one with no counters.
    if (tableId) await this.pace.step(signal, () => this.tables.definition(tableId));
    const search = {
      from,
      to,
      tableId,
      brand,
      chips: chipsAskedFor(query),
      signal,
      onStandby: this.standby.inSteps(),
    };
    const findings = new Findings();
    for await (const table of this.each<TableInPeriod>(search, (last) => this.store.tables(search, last)))
      if (table.lastRoundId) await this.readTable(search, table, findings);
    const { data, ...totals } = await this.pace.step(signal, () => findings.report());
    const names = await this.pace.step(signal, () => this.store.names(data.map(({ playerId }) => playerId)));
    return { data: data.map((row) => ({ ...row, name: names.get(row.playerId) ?? '' })), ...totals };
  }

  private async readTable(search: Search, table: TableInPeriod, findings: Findings): Promise<void> {
    const { signal } = search;
    const { rules } = await this.pace.step(signal, () => this.tables.definition(table.id));
    if (!dealsPastOneRound(rules)) return;
    let shoes: OpenShoes | undefined;
    for await (const round of this.each<ShoeRound>(search, (last) =>
      this.store.rounds(search, table, last),
    )) {
      if (!round.wanted) continue;
      const open = (shoes ??= new OpenShoes(
        gaugeOf(rules, await this.odds.effects(rules, { ...STAFF_ASKER, signal })),
      ));
      if (!open.isReadyFor(round))
        for (const earlier of await this.shoeBefore(search, round))
          await this.pace.step(signal, () => open.see(earlier));
      await this.pace.step(signal, () => findings.add(table.id, round, open.see(round)));
    }
  }

  /** The earlier rounds that drew from its shoe, from the shuffle on. */
  private async shoeBefore(search: Search, round: ShoeRound): Promise<ShoeRound[]> {
    const rounds: ShoeRound[] = [];
    for await (const earlier of this.each<ShoeRound>(search, (last) =>
      this.store.roundsBefore(search, last ?? round),
    )) {
      if (earlier.shoeNumber !== round.shoeNumber) break;
      // Any number of rounds may have had only stacked cards.
      if (earlier.firstCard < (rounds[0] ?? round).firstCard) rounds.unshift(earlier);
      if (earlier.firstCard === 0) break;
    }
    return rounds;
  }

  private async *each<Row>(
    { signal, onStandby }: Search,
    pageAfter: (last?: Row) => Promise<Row[]>,
  ): AsyncGenerator<Row> {
    for (let page: Row[] = []; ;) {
      page = await this.pace.step(signal, () => onStandby(() => pageAfter(page.at(-1))));
      if (page.length === 0) return;
      yield* page;
    }
  }
}
