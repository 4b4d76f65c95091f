import { Module } from '@nestjs/common';
import { PlayersModule } from '../players/players.module.js';
import { OperatorLogController } from './operator-log.controller.js';
import { OperatorLogService } from './operator-log.service.js';
import { OperatorLogStore } from './operator-log.store.js';

@Module({
  imports: [PlayersModule],
  controllers: [OperatorLogController],
  providers: [OperatorLogService, OperatorLogStore],
  exports: [OperatorLogService],
})
export class OperatorLogModule {}
