import { Module } from '@nestjs/common';
import { HealthModule } from '../health/health.module.js';
import { LedgerModule } from '../ledger/ledger.module.js';
import { OperatorLogModule } from '../operator-log/operator-log.module.js';
import { RoundsModule } from '../rounds/rounds.module.js';
import { FeedController } from './feed.controller.js';
import { FeedService } from './feed.service.js';
import { HistoryReader } from './history-reader.js';
import { JournalStore } from './journal.store.js';
import { SandboxReader } from './sandbox-reader.js';
import { Sealer } from './sealer.js';
import { Signer } from './signer.js';
import { TreeController } from './tree.controller.js';
import { TreeService } from './tree.service.js';

@Module({
  imports: [HealthModule, LedgerModule, OperatorLogModule, RoundsModule],
  controllers: [FeedController, TreeController],
  providers: [FeedService, HistoryReader, JournalStore, SandboxReader, Sealer, Signer, TreeService],
  exports: [FeedService, JournalStore],
})
export class JournalModule {}
