import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { type Call, CurrentCall } from '../http/caller.js';
import { Route, STAFF } from '../http/route.js';
import { ValidQuery } from '../http/validation.js';
import { ReconciliationDto, ReportQuery, ReturnsDto, ReturnsQuery } from './reports.dto.js';
import { ReportsService } from './reports.service.js';

@ApiTags('Reports')
@Controller('v1/reports')
export class ReportsController {
  constructor(private readonly reports: ReportsService) {}

  @Get('returns')
  @Route({
    operationId: 'getReturns',
    summary: 'Compare actual with theoretical return',
    roles: STAFF,
    gives: ReturnsDto,
  })
  returns(@CurrentCall() call: Call, @ValidQuery() query: ReturnsQuery): Promise<string> {
    return this.reports.returns(call, query);
  }

  @Get('reconciliation')
  @Route({
    operationId: 'getReconciliation',
    summary: "Reconcile a period's books",
    description:
      "Checks every player's whole ledger and the period's rounds. Keep `from`, `to` and `digest` to notice later tampering.",
    roles: STAFF,
    gives: ReconciliationDto,
  })
  reconciliation(@CurrentCall() call: Call, @ValidQuery() query: ReportQuery): Promise<string> {
    return this.reports.reconciliation(call, query);
  }
}
