import { Module } from '@nestjs/common';
import { WalletsModule } from '../wallets/wallets.module.js';
import { SettlingService } from './settling.service.js';
import { TransactionsController } from './transactions.controller.js';
import { TransactionsService } from './transactions.service.js';
import { TransactionsStore } from './transactions.store.js';

@Module({
  imports: [WalletsModule],
  controllers: [TransactionsController],
  providers: [SettlingService, TransactionsService, TransactionsStore],
})
export class WalletTransactionsModule {}
