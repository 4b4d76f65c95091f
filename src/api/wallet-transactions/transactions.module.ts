import { Module } from '@nestjs/common';
import { WalletsModule } from '../wallets/wallets.module.js';
import { SettlingService } from './settling.service.js';
import { TransactionsController } from './transactions.controller.js';
import { TransactionsService } from './transactions.service.js';
import { TransactionsStore } from './transactions.store.js';
import { WalletHealthController } from './wallet-health.controller.js';
import { WalletHealthStore } from './wallet-health.store.js';

@Module({
  imports: [WalletsModule],
  controllers: [TransactionsController, WalletHealthController],
  providers: [SettlingService, TransactionsService, TransactionsStore, WalletHealthStore],
})
export class WalletTransactionsModule {}
