import { Controller, Delete, Get, Patch, Res } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Caller } from '../../core/identity/caller.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { CurrentCaller, CurrentCommand } from '../http/call.js';
import type { Page } from '../http/paging.js';
import { ReasonDto } from '../http/reason.dto.js';
import { ANYONE, Route, staffWith } from '../http/route.js';
import { sendOutcome } from '../http/send-outcome.js';
import { DeleteOptions, IdParam, NeededBody, ValidQuery } from '../http/validation.js';
import { TableChangesService } from './table-changes.service.js';
import {
  ChangeTableDto,
  EXAMPLE_TABLE_ID,
  TABLE_ID,
  TableDto,
  TablePageDto,
  TablesQuery,
} from './tables.dto.js';
import { TablesService } from './tables.service.js';

@ApiTags('Tables')
@Controller('v1/tables')
export class TablesController {
  constructor(
    private readonly tables: TablesService,
    private readonly changes: TableChangesService,
  ) {}

  @Get()
  @Route({
    operationId: 'listTables',
    summary: 'List tables',
    description: "With a player's token, only those that the player may play.",
    roles: ANYONE,
    gives: TablePageDto,
  })
  list(@CurrentCaller() caller: Caller | null, @ValidQuery() query: TablesQuery): Promise<Page<TableDto>> {
    return this.tables.list(caller, query);
  }

  @Get(':id')
  @Route({
    operationId: 'getTable',
    summary: "Read a table's rules and limits",
    roles: ANYONE,
    id: TABLE_ID,
    gives: TableDto,
  })
  get(@CurrentCaller() caller: Caller | null, @IdParam() id: string): Promise<TableDto> {
    return this.tables.show(caller, id);
  }

  @Patch(':id')
  @Route({
    ...staffWith('tables'),
    operationId: 'changeTable',
    summary: 'Pause, resume or rename a table, or say whether it is live',
    id: { ...TABLE_ID, example: EXAMPLE_TABLE_ID },
    command: true,
    gives: TableDto,
    refusals: ['table-retired'],
  })
  @ApiBody({
    type: ChangeTableDto,
    examples: { Pause: { value: { paused: true } }, Resume: { value: { paused: false } } },
  })
  change(
    @CurrentCommand() request: CommandRequest,
    @IdParam() id: string,
    @NeededBody() dto: ChangeTableDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.changes.change(request, id, dto));
  }

  @Delete(':id')
  @Route({
    operationId: 'retireTable',
    summary: 'Retire a table',
    description: 'For good. Rounds under way finish, new sessions and bets are refused, and history stays.',
    ...staffWith('tables'),
    id: { ...TABLE_ID, example: EXAMPLE_TABLE_ID },
    command: true,
    gives: TableDto,
    refusals: ['tournament-under-way'],
  })
  retire(
    @CurrentCommand() request: CommandRequest,
    @IdParam() id: string,
    @DeleteOptions(ReasonDto) dto: ReasonDto | undefined,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.changes.retire(request, id, dto));
  }
}
