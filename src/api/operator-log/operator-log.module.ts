import { Module } from '@nestjs/common';
import { PlayersModule } from '../players/players.module.js';
import { OperatorLogController } from './operator-log.controller.js';
import { OperatorLogService } from './operator-log.service.js';

@Module({
  imports: [PlayersModule],
  controllers: [OperatorLogController],
  providers: [OperatorLogService],
  exports: [OperatorLogService],
})
export class OperatorLogModule {}
