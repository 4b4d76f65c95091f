import type { Readable } from 'node:stream';
import { Controller, Get, Post, Res, UseGuards } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { PlayerCaller } from '../../core/identity/caller.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { type Call, CurrentCall, CurrentCommand } from '../http/call.js';
import { Exporter, exportOf } from '../http/exporter.js';
import { whileClientWaits } from '../http/long-search.js';
import type { Page } from '../http/paging.js';
import { Route, SIGNED_IN, staffWith } from '../http/route.js';
import { sendOutcome } from '../http/send-outcome.js';
import { IdParam, refuseFields, ValidBody, ValidQuery } from '../http/validation.js';
import { OTHER_PLAYER_ID, PLAYER_ID } from '../players/players.dto.js';
import { LedgerEntryDto, LedgerExportQuery, LedgerPageDto, LedgerQuery, TransferDto } from './ledger.dto.js';
import { LedgerService } from './ledger.service.js';
import { TransfersService } from './transfers.service.js';

const EXAMPLES = {
  Deposit: { value: { type: 'deposit', amount: 50_000, reference: 'order 1' } },
  Promotion: { value: { type: 'grant', amount: 1000, reason: 'Welcome offer' } },
  Correction: { value: { type: 'adjustment', amount: -500, reason: 'Dispute 17: paid twice' } },
  'Cash out': { value: { type: 'withdrawal', all: true, reference: 'payout 1' } },
};

@ApiTags('Ledger')
@Controller('v1')
export class LedgerController {
  constructor(
    private readonly ledger: LedgerService,
    private readonly transfers: TransfersService,
    private readonly exporter: Exporter,
  ) {}

  @Post('players/:id/transfers')
  @Route({
    operationId: 'createTransfer',
    summary: 'Deposit, grant, withdraw or adjust chips',
    description: "It needs an `Idempotency-Key`, such as your payment's id, which is kept for good.",
    ...staffWith('transfers'),
    id: OTHER_PLAYER_ID,
    command: true,
    needsKey: true,
    status: 201,
    gives: LedgerEntryDto,
    refusals: ['insufficient-funds', 'balance-limit', 'has-wallet', 'round-in-progress', 'player-erased'],
  })
  @ApiBody({ type: TransferDto, examples: EXAMPLES })
  transfer(
    @CurrentCommand() request: CommandRequest,
    @IdParam() id: string,
    @ValidBody() dto: TransferDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.transfers.transfer(request, id, dto));
  }

  @Post('players/me/refills')
  @UseGuards(refuseFields)
  @Route({
    operationId: 'refill',
    summary: 'Refill play chips',
    description: 'Brings a sandbox player that has under 1,000 chips and no stake back to 100,000.',
    roles: ['player'],
    command: true,
    status: 201,
    gives: LedgerEntryDto,
    refusals: ['no-refill'],
  })
  refill(@CurrentCommand() request: CommandRequest<PlayerCaller>, @Res() reply: FastifyReply): Promise<void> {
    return sendOutcome(reply, this.transfers.refill(request));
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
    return whileClientWaits(call, (signal) => this.ledger.list(call.caller, id, query, signal));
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
