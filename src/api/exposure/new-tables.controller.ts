import { Controller, Post, Res } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { CurrentCommand } from '../http/call.js';
import { Route, staffWith } from '../http/route.js';
import { sendOutcome } from '../http/send-outcome.js';
import { ValidBody } from '../http/validation.js';
import { CreateTableDto, EXAMPLE_TABLE_ID, TableDto } from '../tables/tables.dto.js';
import { ExposureService } from './exposure.service.js';

const EXAMPLE = {
  id: EXAMPLE_TABLE_ID,
  rules: { decks: 8, dealerHitsSoft17: true },
  minBet: 500,
  sideBets: ['perfectPairs'],
};

@ApiTags('Tables')
@Controller('v1/tables')
export class NewTablesController {
  constructor(private readonly exposure: ExposureService) {}

  @Post()
  @Route({
    ...staffWith('tables'),
    operationId: 'createTable',
    summary: 'Create a table',
    description:
      "A table's rules and limits never change, so those of a stored round are beyond dispute. Terms that a program could beat are refused, unless you send `live`.",
    command: true,
    status: 201,
    gives: TableDto,
    refusals: ['already-exists', 'table-beatable'],
  })
  @ApiBody({ type: CreateTableDto, examples: { 'Eight decks, high limits': { value: EXAMPLE } } })
  create(
    @CurrentCommand() request: CommandRequest,
    @ValidBody() dto: CreateTableDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.exposure.createTable(request, dto));
  }
}
