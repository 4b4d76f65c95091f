import type { Readable } from 'node:stream';
import { Controller, Get, Post, Res } from '@nestjs/common';
import { ApiBody, ApiExtraModels, ApiParam, ApiTags, getSchemaPath } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { type Call, CurrentCall, CurrentCommand } from '../http/call.js';
import { Exporter, exportOf } from '../http/exporter.js';
import { whileClientWaits } from '../http/long-search.js';
import type { Page } from '../http/paging.js';
import { auditorOrStaffWith, Route, staffWith } from '../http/route.js';
import { sendOutcome } from '../http/send-outcome.js';
import { IdParam, ValidBody, ValidQuery } from '../http/validation.js';
import { WALLET_ID } from '../wallets/wallets.dto.js';
import { SettlingService } from './settling.service.js';
import {
  SettleDto,
  TransactionDto,
  TransactionPageDto,
  TransactionsExportQuery,
  TransactionsQuery,
} from './transactions.dto.js';
import { TransactionsService } from './transactions.service.js';

const READ = { ...auditorOrStaffWith('wallets'), id: WALLET_ID };
const WRITE = { ...staffWith('wallets'), id: WALLET_ID, command: true, gives: TransactionDto };

const OfTransaction = (): MethodDecorator =>
  ApiParam({
    name: 'transactionId',
    description: "A transaction's id.",
    schema: { type: 'string', format: 'uuid', maxLength: 36 },
  });

@ApiTags('Wallets')
@ApiExtraModels(TransactionPageDto)
@Controller('v1/wallets/:id/transactions')
export class TransactionsController {
  constructor(
    private readonly transactions: TransactionsService,
    private readonly settling: SettlingService,
    private readonly exporter: Exporter,
  ) {}

  @Get()
  @Route({
    ...READ,
    operationId: 'listWalletTransactions',
    summary: "List a wallet's debits, credits and rollbacks",
    gives: { 'application/json': { $ref: getSchemaPath(TransactionPageDto) }, ...exportOf(TransactionDto) },
  })
  list(
    @CurrentCall() call: Call,
    @IdParam() walletId: string,
    @ValidQuery() query: TransactionsQuery,
  ): Promise<Page<TransactionDto> | Readable> {
    const { format } = query;
    return format === 'json'
      ? whileClientWaits(call, (signal) => this.transactions.list(walletId, query, signal))
      : this.export(call, walletId, { ...query, format });
  }

  @Get('export')
  @Route({
    ...READ,
    operationId: 'exportWalletTransactions',
    summary: "Export a wallet's transactions",
    description: 'Streamed, oldest first, each as it stands when it is read.',
    gives: exportOf(TransactionDto),
  })
  export(
    @CurrentCall() call: Call,
    @IdParam() walletId: string,
    @ValidQuery() query: TransactionsExportQuery,
  ): Promise<Readable> {
    return this.exporter.stream(call, query, () => this.transactions.export(walletId, query));
  }

  @Get(':transactionId')
  @Route({
    ...READ,
    operationId: 'getWalletTransaction',
    summary: 'Read a transaction',
    gives: TransactionDto,
  })
  @OfTransaction()
  get(@IdParam() walletId: string, @IdParam('transactionId') id: string): Promise<TransactionDto> {
    return this.transactions.get(walletId, id);
  }

  @Post(':transactionId/resend')
  @Route({
    ...WRITE,
    operationId: 'resendWalletTransaction',
    summary: 'Send a pending credit or rollback now',
    description:
      "It waits for the wallet's answer, and gives the transaction as it then stands: `done`, or `pending` with a `lastError`. Rarely the service's own retry takes it first, and may still be waiting.",
    refusals: ['not-owed'],
  })
  @OfTransaction()
  @ApiBody({ type: SettleDto, required: false, examples: { Now: { value: {} } } })
  resend(
    @CurrentCommand() request: CommandRequest,
    @IdParam() walletId: string,
    @IdParam('transactionId') id: string,
    @ValidBody() dto: SettleDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.settling.resend(request, { walletId, id }, dto));
  }

  @Post(':transactionId/settle')
  @Route({
    ...WRITE,
    operationId: 'settleWalletTransaction',
    summary: 'Mark a pending credit or rollback as settled by hand',
    description:
      'It is never sent again, and no money moves. See whether your wallet has it already, and for a rollback whether it took the debit. Pay only what is missing, and record that under its `id`, in case an attempt is still on its way.',
    refusals: ['not-owed'],
  })
  @OfTransaction()
  @ApiBody({
    type: SettleDto,
    required: false,
    examples: { 'Paid by hand': { value: { reason: 'Paid by hand' } } },
  })
  settle(
    @CurrentCommand() request: CommandRequest,
    @IdParam() walletId: string,
    @IdParam('transactionId') id: string,
    @ValidBody() dto: SettleDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.settling.settle(request, { walletId, id }, dto));
  }
}
