import { Module } from '@nestjs/common';
import { PlayersModule } from '../players/players.module.js';
import { LedgerController } from './ledger.controller.js';
import { LedgerService } from './ledger.service.js';
import { LedgerStore } from './ledger.store.js';
import { TransfersService } from './transfers.service.js';

@Module({
  imports: [PlayersModule],
  controllers: [LedgerController],
  providers: [LedgerService, LedgerStore, TransfersService],
  exports: [LedgerStore],
})
export class LedgerModule {}
