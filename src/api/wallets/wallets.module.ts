import { Module } from '@nestjs/common';
import { OutboundModule } from '../outbound/outbound.module.js';
import { Balances } from './balances.js';
import { Debits } from './debits.js';
import { Debts } from './debts.js';
import { Payments } from './payments.js';
import { PendingStore } from './pending.store.js';
import { WalletClient } from './wallet-client.js';
import { WalletSweeper } from './wallet-sweeper.js';
import { WalletsController } from './wallets.controller.js';
import { WalletsService } from './wallets.service.js';
import { WalletsStore } from './wallets.store.js';

@Module({
  imports: [OutboundModule],
  controllers: [WalletsController],
  providers: [
    Balances,
    Debits,
    Debts,
    Payments,
    PendingStore,
    WalletClient,
    WalletSweeper,
    WalletsService,
    WalletsStore,
  ],
  exports: [Balances, Debits, Debts, Payments, WalletsService],
})
export class WalletsModule {}
