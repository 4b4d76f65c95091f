import { Controller, Get, Post, Res } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { CurrentCommand } from '../http/call.js';
import { type Page, PageQuery } from '../http/paging.js';
import { ANYONE, Route, staffWith } from '../http/route.js';
import { sendOutcome } from '../http/send-outcome.js';
import { ValidBody, ValidQuery } from '../http/validation.js';
import { CreateCurrencyDto, CurrencyDto, CurrencyPageDto } from './currencies.dto.js';
import { CurrenciesService } from './currencies.service.js';

@ApiTags('Tables')
@Controller('v1/currencies')
export class CurrenciesController {
  constructor(private readonly currencies: CurrenciesService) {}

  @Post()
  @Route({
    ...staffWith('tables'),
    operationId: 'createCurrency',
    summary: 'Register a currency',
    description: 'Players and tables can then be created with it. It is never changed or removed.',
    command: true,
    status: 201,
    gives: CurrencyDto,
    refusals: ['already-exists'],
  })
  @ApiBody({
    type: CreateCurrencyDto,
    examples: { 'Euros, in cents': { value: { code: 'EUR', decimals: 2 } } },
  })
  create(
    @CurrentCommand() request: CommandRequest,
    @ValidBody() dto: CreateCurrencyDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.currencies.create(request, dto));
  }

  @Get()
  @Route({ operationId: 'listCurrencies', summary: 'List currencies', roles: ANYONE, gives: CurrencyPageDto })
  list(@ValidQuery() query: PageQuery): Promise<Page<CurrencyDto>> {
    return this.currencies.list(query);
  }
}
