import { Controller, Get } from '@nestjs/common';
import { ApiExtraModels, ApiTags, getSchemaPath } from '@nestjs/swagger';
import { type Call, CurrentCall } from '../http/call.js';
import { csvLines } from '../http/csv.js';
import { whileClientWaits } from '../http/long-search.js';
import { Route, STAFF } from '../http/route.js';
import { Slots } from '../http/slots.js';
import { ValidQuery } from '../http/validation.js';
import { jsonWithBigints } from './json-with-bigints.js';
import { RevenueDto, RevenueQuery } from './revenue.dto.js';
import { REVENUE_LIMITS, RevenueService } from './revenue.service.js';

const COLUMNS = [
  'period',
  'currency',
  'brand',
  'tableId',
  'rounds',
  'players',
  'wagered',
  'paid',
  'revenue',
  'entryFees',
  'prizes',
  'refunds',
] as const;

@ApiTags('Reports')
@ApiExtraModels(RevenueDto)
@Controller('v1/reports')
export class RevenueController {
  private readonly slots = new Slots('revenue reports', 4, 8);

  constructor(private readonly revenue: RevenueService) {}

  @Get('revenue')
  @Route({
    operationId: 'getRevenue',
    summary: 'Add up revenue by day or month',
    description: `A row for each period, currency, brand and table with live play. A round counts when it is settled, and a tournament's fee, prize or refund when it is booked. ${REVENUE_LIMITS}`,
    roles: STAFF,
    gives: { 'application/json': { $ref: getSchemaPath(RevenueDto) }, 'text/csv': { type: 'string' } },
  })
  async report(@CurrentCall() call: Call, @ValidQuery() query: RevenueQuery): Promise<string> {
    this.slots.hold(call);
    const report = await whileClientWaits(call, (signal) => this.revenue.report(query, signal));
    if (query.format === 'json') {
      call.reply.type('application/json; charset=utf-8');
      return jsonWithBigints(report);
    }
    call.reply
      .type('text/csv; charset=utf-8')
      .header('content-disposition', 'attachment; filename="revenue.csv"');
    return csvLines(
      report.data.map((row) => COLUMNS.map((column) => row[column])),
      COLUMNS,
    );
  }
}
