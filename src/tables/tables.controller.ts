import { Controller, Delete, Get, Post } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import { type Page, PageQuery } from '../http/paging.js';
import { ANYONE, Route } from '../http/route.js';
import { IdParam, ValidBody, ValidQuery } from '../http/validation.js';
import { CreateTableDto, TABLE_ID, TableDto, TablePageDto } from './tables.dto.js';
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
    summary: 'List tables, retired ones included',
    roles: ANYONE,
    gives: TablePageDto,
  })
  list(@ValidQuery() query: PageQuery): Promise<Page<TableDto>> {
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
    description: 'A table never changes, so the rules of a stored round are beyond dispute.',
    roles: ['operator'],
    status: 201,
    gives: TableDto,
    refusals: ['already-exists'],
  })
  @ApiBody({ type: CreateTableDto, examples: { 'Two decks, high limits': { value: EXAMPLE } } })
  create(@ValidBody() dto: CreateTableDto): Promise<TableDto> {
    return this.tables.create(dto);
  }

  @Delete(':id')
  @Route({
    operationId: 'retireTable',
    summary: 'Retire a table',
    description: 'For good. Rounds under way finish, new sessions and bets are refused, and history stays.',
    roles: ['operator'],
    id: { ...TABLE_ID, example: EXAMPLE.id },
    gives: TableDto,
  })
  retire(@IdParam() id: string): Promise<TableDto> {
    return this.tables.retire(id);
  }
}
