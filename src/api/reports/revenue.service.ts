import { Injectable } from '@nestjs/common';
import { DAY_MS } from '../../core/books/durations.js';
import { invalidRequest } from '../../core/problems/problem.js';
import { Standby } from '../../store/standby/standby.js';
import { Books } from '../../store/writes/books.js';
import { CurrenciesService } from '../currencies/currencies.service.js';
import { checkPeriod } from '../http/period.js';
import { isoOrNull } from '../http/time.js';
import { RevenueTally } from './revenue-tally.js';
import type { RevenueDto, RevenueQuery, RevenueRowDto } from './revenue.dto.js';
import { RevenueStore } from './revenue.store.js';

const MAX_YEARS = 10;
const LEAP_YEAR_MS = 366 * DAY_MS;
const MAX_ROWS = 20_000;
const MAX_PLAYERS_A_PERIOD = 1_000_000;

export const REVENUE_LIMITS = `A report holds at most ${MAX_YEARS} years of play and ${MAX_ROWS} rows, and one period's \`players\` may add up to ${MAX_PLAYERS_A_PERIOD}.`;

function refuseFrom(detail: string): never {
  throw invalidRequest({ pointer: '/from', detail });
}

@Injectable()
export class RevenueService {
  constructor(
    private readonly books: Books,
    private readonly standby: Standby,
    private readonly store: RevenueStore,
    private readonly currencies: CurrenciesService,
  ) {}

  async report(query: RevenueQuery, signal: AbortSignal): Promise<RevenueDto> {
    const [from, until] = [query.from?.(query.timeZone), query.to?.(query.timeZone)];
    checkPeriod({ from, to: until });
    await this.currencies.check(query);
    const to = await this.books.close(until, signal);
    if (from && from > to) refuseFrom('must not be in the future');
    const data = await this.standby.read(() => this.rows(from?.getTime() ?? 0, to.getTime(), query, signal));
    return { from: isoOrNull(from), to: to.toISOString(), data };
  }

  /** Goes from one period with play to the next, so that those without cost nothing. */
  private async rows(
    from: number,
    to: number,
    query: RevenueQuery,
    signal: AbortSignal,
  ): Promise<RevenueRowDto[]> {
    const rows: RevenueRowDto[] = [];
    let left = await this.store.extent(from, to);
    if (left && left.last - left.first > MAX_YEARS * LEAP_YEAR_MS)
      refuseFrom(`must leave at most ${MAX_YEARS} years of play; shorten the period`);
    while (left) {
      const { name, end } = query.timeZone.periodAt(left.first, query.by);
      const tally = new RevenueTally(name);
      for await (const stretch of this.store.sums(left.first, Math.min(end, to), query, signal)) {
        for (const sums of stretch) tally.add(sums);
        if (rows.length + tally.rowCount > MAX_ROWS)
          refuseFrom(`must leave at most ${MAX_ROWS} rows; shorten the period, or add a filter`);
        if (tally.players > MAX_PLAYERS_A_PERIOD)
          refuseFrom(
            `must leave at most ${MAX_PLAYERS_A_PERIOD} players in the rows of ${name}; add a filter`,
          );
      }
      rows.push(...tally.rows());
      left = await this.store.extent(end, to);
    }
    return rows;
  }
}
