import { Controller, Delete, Get, Patch, Post } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import type { CommandRequest } from '../commands/idempotency.js';
import { CurrentCommand } from '../http/call.js';
import type { Page } from '../http/paging.js';
import { ReasonDto } from '../http/reason.dto.js';
import { ANYONE, Route, staffWith } from '../http/route.js';
import { DeleteOptions, IdParam, NeededBody, ValidBody, ValidQuery } from '../http/validation.js';
import {
  ChangeTableDto,
  CreateTableDto,
  TABLE_ID,
  TableDto,
  TablePageDto,
  TablesQuery,
} from './tables.dto.js';
import { TablesService } from './tables.service.js';

const EXAMPLE = {
  id: 'high-rollers',
  rules: { decks: 2, dealerHitsSoft17: true },
  minBet: 5000,
  sideBets: ['perfectPairs'],
};

@ApiTags('Tables')
@Controller('v1/tables')
export class TablesController {
  constructor(private readonly tables: TablesService) {}

  @Get()
  @Route({
    operationId: 'listTables',
    summary: 'List tables',
    roles: ANYONE,
    gives: TablePageDto,
  })
  list(@ValidQuery() query: TablesQuery): Promise<Page<TableDto>> {
    return this.tables.list(query);
  }

  @Get(':id')
  @Route({
    operationId: 'getTable',
    summary: "Read a table's rules and limits",
    roles: ANYONE,
    id: TABLE_ID,
    gives: TableDto,
  })
  get(@IdParam() id: string): Promise<TableDto> {
    return this.tables.get(id);
  }

  @Post()
  @Route({
    operationId: 'createTable',
    summary: 'Create a table',
    description: "A table's rules and limits never change, so those of a stored round are beyond dispute.",
    ...staffWith('tables'),
    status: 201,
    gives: TableDto,
    refusals: ['already-exists'],
  })
  @ApiBody({ type: CreateTableDto, examples: { 'Two decks, high limits': { value: EXAMPLE } } })
  create(@CurrentCommand() request: CommandRequest, @ValidBody() dto: CreateTableDto): Promise<TableDto> {
    return this.tables.create(request, dto);
  }

  @Patch(':id')
  @Route({
    ...staffWith('tables'),
    operationId: 'changeTable',
    summary: 'Pause, resume or rename a table',
    id: { ...TABLE_ID, example: EXAMPLE.id },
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
  ): Promise<TableDto> {
    return this.tables.change(request, id, dto);
  }

  @Delete(':id')
  @Route({
    operationId: 'retireTable',
    summary: 'Retire a table',
    description: 'For good. Rounds under way finish, new sessions and bets are refused, and history stays.',
    ...staffWith('tables'),
    id: { ...TABLE_ID, example: EXAMPLE.id },
    gives: TableDto,
  })
  retire(
    @CurrentCommand() request: CommandRequest,
    @IdParam() id: string,
    @DeleteOptions(ReasonDto) dto: ReasonDto | undefined,
  ): Promise<TableDto> {
    return this.tables.retire(request, id, dto);
  }
}
