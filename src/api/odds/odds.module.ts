import { Module } from '@nestjs/common';
import { LedgerModule } from '../ledger/ledger.module.js';
import { RoundsModule } from '../rounds/rounds.module.js';
import { SessionsModule } from '../sessions/sessions.module.js';
import { TablesModule } from '../tables/tables.module.js';
import { OddsController } from './odds.controller.js';
import { OddsService } from './odds.service.js';
import { ReviewAccess } from './review-access.js';
import { ReviewFunds } from './review-funds.js';
import { ReviewFundsStore } from './review-funds.store.js';
import { ReviewService } from './review.service.js';

@Module({
  imports: [LedgerModule, RoundsModule, SessionsModule, TablesModule],
  controllers: [OddsController],
  providers: [OddsService, ReviewAccess, ReviewFunds, ReviewFundsStore, ReviewService],
  exports: [OddsService, ReviewAccess, ReviewFunds],
})
export class OddsModule {}
