import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { auditorOrStaffWith, Route } from '../http/route.js';
import { IdParam } from '../http/validation.js';
import { WALLET_ID } from '../wallets/wallets.dto.js';
import { WalletsService } from '../wallets/wallets.service.js';
import { WalletHealthDto } from './wallet-health.dto.js';
import { WalletHealthStore } from './wallet-health.store.js';

@ApiTags('Wallets')
@Controller('v1/wallets/:id/health')
export class WalletHealthController {
  constructor(
    private readonly wallets: WalletsService,
    private readonly store: WalletHealthStore,
  ) {}

  @Get()
  @Route({
    ...auditorOrStaffWith('wallets'),
    operationId: 'getWalletHealth',
    summary: 'Add up what a wallet is owed, and see whether it answers',
    description: 'It goes by the stored transactions, and does not call the wallet.',
    id: WALLET_ID,
    gives: WalletHealthDto,
  })
  async get(@IdParam() id: string): Promise<WalletHealthDto> {
    await this.wallets.get(id);
    return this.store.of(id);
  }
}
