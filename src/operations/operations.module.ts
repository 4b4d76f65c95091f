import { Module } from '@nestjs/common';
import { PlayersModule } from '../players/players.module.js';
import { JournalProgress } from './journal-progress.js';
import { OperationsController } from './operations.controller.js';
import { OperationsService } from './operations.service.js';
import { OperatorLogController } from './operator-log.controller.js';
import { OperatorLogService } from './operator-log.service.js';

@Module({
  imports: [PlayersModule],
  controllers: [OperatorLogController, OperationsController],
  providers: [JournalProgress, OperationsService, OperatorLogService],
  exports: [JournalProgress, OperatorLogService],
})
export class OperationsModule {}
