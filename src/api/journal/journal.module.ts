import { Module } from '@nestjs/common';
import { HealthModule } from '../health/health.module.js';
import { LedgerModule } from '../ledger/ledger.module.js';
import { OperatorLogModule } from '../operator-log/operator-log.module.js';
import { RoundsModule } from '../rounds/rounds.module.js';
import { ChipsReader } from './chips-reader.js';
import { FeedController } from './feed.controller.js';
import { FeedService } from './feed.service.js';
import { HistoryReader } from './history-reader.js';
import { JournalStore } from './journal.store.js';
import { Sealer } from './sealer.js';
import { Signer } from './signer.js';
import { TreeController } from './tree.controller.js';
import { TreeService } from './tree.service.js';

@Module({
  imports: [HealthModule, LedgerModule, OperatorLogModule, RoundsModule],
  controllers: [FeedController, TreeController],
  providers: [ChipsReader, FeedService, HistoryReader, JournalStore, Sealer, Signer, TreeService],
  exports: [FeedService, JournalStore],
})
export class JournalModule {}
