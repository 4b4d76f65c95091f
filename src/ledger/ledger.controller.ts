import type { Readable } from 'node:stream';
import { Controller, Get, Post } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import { type Call, CurrentCall } from '../http/caller.js';
import { exportOf } from '../http/exporter.js';
import type { Page } from '../http/paging.js';
import { Route, SIGNED_IN } from '../http/route.js';
import { IdParam, ValidBody, ValidQuery } from '../http/validation.js';
import { PLAYER_ID } from '../players/players.dto.js';
import { LedgerEntryDto, LedgerExportQuery, LedgerPageDto, LedgerQuery, TransferDto } from './ledger.dto.js';
import { LedgerService } from './ledger.service.js';

@ApiTags('Ledger')
@Controller('v1')
export class LedgerController {
  constructor(private readonly ledger: LedgerService) {}

  @Post('players/:id/transfers')
  @Route({
    operationId: 'createTransfer',
    summary: 'Deposit or withdraw chips',
    description: "Send an `Idempotency-Key`: a transfer's key is kept for good.",
    roles: ['operator'],
    id: { description: "A player's id." },
    idempotent: true,
    status: 201,
    gives: LedgerEntryDto,
    refusals: ['insufficient-funds', 'balance-limit'],
  })
  @ApiBody({
    type: TransferDto,
    examples: { Deposit: { value: { type: 'deposit', amount: 50_000, reference: 'order 1' } } },
  })
  transfer(
    @CurrentCall() call: Call,
    @IdParam() id: string,
    @ValidBody() dto: TransferDto,
  ): Promise<LedgerEntryDto> {
    return this.ledger.transfer(call, id, dto);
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
    @CurrentCall() call: Call,
    @IdParam() id: string,
    @ValidQuery() query: LedgerQuery,
  ): Promise<Page<LedgerEntryDto>> {
    return this.ledger.list(call.caller, id, query);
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
    return this.ledger.export(call, query);
  }
}
