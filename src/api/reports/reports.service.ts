import { Injectable } from '@nestjs/common';
import { chipsNamed, chipsOf } from '../../core/books/chips.js';
import { invalidRequest } from '../../core/problems/problem.js';
import { Standby } from '../../store/standby/standby.js';
import { Books } from '../../store/writes/books.js';
import { CurrenciesService } from '../currencies/currencies.service.js';
import { checkPeriod } from '../http/period.js';
import { CardsService } from './cards.service.js';
import type { ClosedPeriod } from './closed-period.js';
import { ReconciliationService } from './reconciliation.service.js';
import type {
  CardsReportDto,
  ReconciliationDto,
  ReportQuery,
  ReturnsDto,
  ReturnsQuery,
  TableReportQuery,
} from './reports.dto.js';
import { ReturnsService } from './returns.service.js';

/** Closes a period's books, and has the report made. */
@Injectable()
export class ReportsService {
  constructor(
    private readonly books: Books,
    private readonly standby: Standby,
    private readonly currencies: CurrenciesService,
    private readonly returnsService: ReturnsService,
    private readonly reconciliationService: ReconciliationService,
    private readonly cardsService: CardsService,
  ) {}

  async returns(query: ReturnsQuery, signal: AbortSignal): Promise<ReturnsDto> {
    const period = await this.close(query, signal);
    return this.standby.read(() => this.returnsService.report(period, query));
  }

  async reconciliation(query: ReportQuery, signal: AbortSignal): Promise<ReconciliationDto> {
    return this.reconciliationService.report(await this.close(query, signal));
  }

  async cards(query: TableReportQuery, signal: AbortSignal): Promise<CardsReportDto> {
    const period = await this.close(query, signal);
    return this.standby.read(() => this.cardsService.report(period, query.tableId));
  }

  private async close(query: ReportQuery, signal: AbortSignal): Promise<ClosedPeriod> {
    checkPeriod(query);
    await this.currencies.check(query);
    const { from, currency } = query;
    const to = await this.books.close(query.to, signal);
    if (from && from > to) throw invalidRequest({ pointer: '/from', detail: 'must not be in the future' });
    return { from, to, chips: currency ? chipsNamed(currency) : chipsOf(query), signal };
  }
}
