import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { type Call, CurrentCall } from '../http/call.js';
import { whileClientWaits } from '../http/long-search.js';
import { Route, STAFF } from '../http/route.js';
import { Slots } from '../http/slots.js';
import { ValidQuery } from '../http/validation.js';
import { jsonWithBigints } from './json-with-bigints.js';
import {
  CardsReportDto,
  ReconciliationDto,
  ReportQuery,
  ReturnsDto,
  ReturnsQuery,
  TableReportQuery,
} from './reports.dto.js';
import { ReportsService } from './reports.service.js';

@ApiTags('Reports')
@Controller('v1/reports')
export class ReportsController {
  private readonly slots = new Slots('reports', 4, 8);

  constructor(private readonly reports: ReportsService) {}

  @Get('returns')
  @Route({
    operationId: 'getReturns',
    summary: 'Compare actual with theoretical return',
    roles: STAFF,
    gives: ReturnsDto,
  })
  returns(@CurrentCall() call: Call, @ValidQuery() query: ReturnsQuery): Promise<string> {
    return this.send(call, (signal) => this.reports.returns(query, signal));
  }

  @Get('reconciliation')
  @Route({
    operationId: 'getReconciliation',
    summary: "Reconcile a period's books",
    description:
      'With `from`, it checks that period and how it joins its neighbours; without, the whole ledger. Keep `from`, `to` and `digest` to notice later tampering.',
    roles: STAFF,
    gives: ReconciliationDto,
  })
  reconciliation(@CurrentCall() call: Call, @ValidQuery() query: ReportQuery): Promise<string> {
    return this.send(call, (signal) => this.reports.reconciliation(query, signal));
  }

  @Get('cards')
  @Route({
    operationId: 'getCardsReport',
    summary: 'Test the cards against a fair shoe',
    description:
      "Counts four cards of each shoe's first round, if that is settled and not stacked. `from` and `to` mean `startedAt`, and the report stops at the oldest round that is still under way.",
    roles: STAFF,
    gives: CardsReportDto,
  })
  cards(@CurrentCall() call: Call, @ValidQuery() query: TableReportQuery): Promise<string> {
    return this.send(call, (signal) => this.reports.cards(query, signal));
  }

  private async send(call: Call, make: (signal: AbortSignal) => Promise<object>): Promise<string> {
    this.slots.hold(call);
    const report = await whileClientWaits(call, make);
    call.reply.type('application/json; charset=utf-8');
    return jsonWithBigints(report);
  }
}
