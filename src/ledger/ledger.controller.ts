import type { Readable } from 'node:stream';
import { Controller, Get, Post, Res } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Caller } from '../commands/caller.js';
import type { CommandRequest } from '../commands/idempotency.js';
import { type Call, CurrentCall, CurrentCaller, CurrentCommand } from '../http/call.js';
import { Exporter, exportOf } from '../http/exporter.js';
import type { Page } from '../http/paging.js';
import { Route, SIGNED_IN } from '../http/route.js';
import { sendOutcome } from '../http/send-outcome.js';
import { IdParam, ValidBody, ValidQuery } from '../http/validation.js';
import { PLAYER_ID } from '../players/players.dto.js';
import { LedgerEntryDto, LedgerExportQuery, LedgerPageDto, LedgerQuery, TransferDto } from './ledger.dto.js';
import { LedgerService } from './ledger.service.js';

@ApiTags('Ledger')
@Controller('v1')
export class LedgerController {
  constructor(
    private readonly ledger: LedgerService,
    private readonly exporter: Exporter,
  ) {}

  @Post('players/:id/transfers')
  @Route({
    operationId: 'createTransfer',
    summary: 'Deposit or withdraw chips',
    description: "Send an `Idempotency-Key`: a transfer's key is kept for good.",
    roles: ['operator'],
    id: { description: "A player's id." },
    command: true,
    status: 201,
    gives: LedgerEntryDto,
    refusals: ['insufficient-funds', 'balance-limit'],
  })
  @ApiBody({
    type: TransferDto,
    examples: { Deposit: { value: { type: 'deposit', amount: 50_000, reference: 'order 1' } } },
  })
  transfer(
    @CurrentCommand() request: CommandRequest,
    @IdParam() id: string,
    @ValidBody() dto: TransferDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.ledger.transfer(request, id, dto));
  }

  @Get('players/:id/ledger')
  @Route({
    operationId: 'listLedger',
    summary: "List a player's ledger",
    roles: SIGNED_IN,
    id: PLAYER_ID,
    gives: LedgerPageDto,
  })
  list(
    @CurrentCaller() caller: Caller,
    @IdParam() id: string,
    @ValidQuery() query: LedgerQuery,
  ): Promise<Page<LedgerEntryDto>> {
    return this.ledger.list(caller, id, query);
  }

  @Get('ledger/export')
  @Route({
    operationId: 'exportLedger',
    summary: 'Export ledger entries',
    description: 'Streamed, oldest first. A player gets its own.',
    roles: SIGNED_IN,
    gives: exportOf(LedgerEntryDto),
    refusals: ['not-found'],
  })
  export(@CurrentCall() call: Call, @ValidQuery() query: LedgerExportQuery): Promise<Readable> {
    return this.exporter.stream(call, query, () => this.ledger.export(call.caller, query));
  }
}
