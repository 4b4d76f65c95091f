import { Module } from '@nestjs/common';
import { PlayersModule } from '../players/players.module.js';
import { OperationsController } from './operations.controller.js';
import { OperationsService } from './operations.service.js';
import { OperatorLogController } from './operator-log.controller.js';
import { OperatorLogService } from './operator-log.service.js';

@Module({
  imports: [PlayersModule],
  controllers: [OperatorLogController, OperationsController],
  providers: [OperationsService, OperatorLogService],
  exports: [OperatorLogService],
})
export class OperationsModule {}
