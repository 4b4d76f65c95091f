import type { Readable } from 'node:stream';
import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { type Call, CurrentCall } from '../http/call.js';
import { Exporter, exportOf } from '../http/exporter.js';
import { whileClientWaits } from '../http/long-search.js';
import type { Page } from '../http/paging.js';
import { Route, STAFF } from '../http/route.js';
import { ValidQuery } from '../http/validation.js';
import {
  OperatorLogEntryDto,
  OperatorLogExportQuery,
  OperatorLogPageDto,
  OperatorLogQuery,
  SubjectsDto,
  SubjectsQuery,
} from './operator-log.dto.js';
import { OperatorLogService } from './operator-log.service.js';

@ApiTags('Operations')
@Controller('v1/operator-log')
export class OperatorLogController {
  constructor(
    private readonly log: OperatorLogService,
    private readonly exporter: Exporter,
  ) {}

  @Get()
  @Route({
    operationId: 'listOperatorLog',
    summary: 'List who changed what, and why',
    roles: STAFF,
    gives: OperatorLogPageDto,
  })
  list(@CurrentCall() call: Call, @ValidQuery() query: OperatorLogQuery): Promise<Page<OperatorLogEntryDto>> {
    return whileClientWaits(call, (signal) => this.log.list(query, signal));
  }

  @Get('subjects')
  @Route({
    operationId: 'nameLogSubjects',
    summary: "Look up the names of the log's subjects",
    description:
      'Players, sessions, tables, tournaments, keys and webhooks. An entry never changes, so it holds only ids.',
    roles: STAFF,
    gives: SubjectsDto,
  })
  subjects(@ValidQuery() { id }: SubjectsQuery): Promise<SubjectsDto> {
    return this.log.subjects(id);
  }

  @Get('export')
  @Route({
    operationId: 'exportOperatorLog',
    summary: 'Export the operator log',
    description: 'Streamed, oldest first.',
    roles: STAFF,
    gives: exportOf(OperatorLogEntryDto),
  })
  export(@CurrentCall() call: Call, @ValidQuery() query: OperatorLogExportQuery): Promise<Readable> {
    return this.exporter.stream(call, query, () => this.log.export(query));
  }
}
