import { Controller, Get, Patch, Post, Res } from '@nestjs/common';
import { ApiBody, ApiExtraModels, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { StaffCaller } from '../../core/identity/caller.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { CurrentCommand } from '../http/call.js';
import { type Page, PageQuery } from '../http/paging.js';
import { Route, staffWith } from '../http/route.js';
import { sendOutcome } from '../http/send-outcome.js';
import { IdParam, ValidBody, ValidQuery } from '../http/validation.js';
import { RotateSecretDto } from '../outbound/endpoint.dto.js';
import { CALL_MODELS } from './call-operation.js';
import {
  ChangeWalletDto,
  CreateWalletDto,
  WALLET_ID,
  WalletDto,
  WalletPageDto,
  WalletWithSecretDto,
} from './wallets.dto.js';
import { WalletsService } from './wallets.service.js';

const ACCESS = staffWith('wallets');
const WRITE = { ...ACCESS, command: true };
const EXAMPLES = {
  'Your wallet': { value: { id: WALLET_ID.example, url: 'https://casino.example/wallet' } },
};

@ApiTags('Wallets')
@ApiExtraModels(...CALL_MODELS)
@Controller('v1/wallets')
export class WalletsController {
  constructor(private readonly wallets: WalletsService) {}

  @Post()
  @Route({
    ...WRITE,
    operationId: 'createWallet',
    summary: "Connect a wallet that holds your players' money",
    description:
      'A player that is created with its id has no chips here. Each of its stakes is a `WalletCall`.',
    status: 201,
    gives: WalletWithSecretDto,
    refusals: ['already-exists', 'too-many-wallets'],
  })
  @ApiBody({ type: CreateWalletDto, examples: EXAMPLES })
  create(
    @CurrentCommand() request: CommandRequest<StaffCaller>,
    @ValidBody() dto: CreateWalletDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.wallets.create(request, dto));
  }

  @Get()
  @Route({ ...ACCESS, operationId: 'listWallets', summary: 'List wallets', gives: WalletPageDto })
  list(@ValidQuery() query: PageQuery): Promise<Page<WalletDto>> {
    return this.wallets.list(query);
  }

  @Get(':id')
  @Route({ ...ACCESS, operationId: 'getWallet', summary: 'Read a wallet', id: WALLET_ID, gives: WalletDto })
  get(@IdParam() id: string): Promise<WalletDto> {
    return this.wallets.get(id);
  }

  @Patch(':id')
  @Route({
    ...WRITE,
    operationId: 'changeWallet',
    summary: "Change a wallet's URL",
    description:
      'It keeps its secret, and starts again if it was disabled. What it is owed goes to the new address. Your key counts as its maker from then on.',
    id: WALLET_ID,
    gives: WalletDto,
  })
  @ApiBody({
    type: ChangeWalletDto,
    examples: { 'A new address': { value: { url: 'https://casino.example/v2/wallet' } } },
  })
  change(
    @CurrentCommand() request: CommandRequest<StaffCaller>,
    @IdParam() id: string,
    @ValidBody() dto: ChangeWalletDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.wallets.change(request, id, dto));
  }

  @Post(':id/secret')
  @Route({
    ...WRITE,
    operationId: 'rotateWalletSecret',
    summary: "Replace a wallet's secret",
    description:
      'During the overlap each call has two signatures, so the wallet can change over at its own pace.',
    id: WALLET_ID,
    gives: WalletWithSecretDto,
  })
  @ApiBody({
    type: RotateSecretDto,
    required: false,
    examples: { 'With an hour of overlap': { value: { overlapSeconds: 3600 } } },
  })
  rotate(
    @CurrentCommand() request: CommandRequest,
    @IdParam() id: string,
    @ValidBody() dto: RotateSecretDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.wallets.rotate(request, id, dto));
  }
}
