import { Module } from '@nestjs/common';
import { TablesModule } from '../tables/tables.module.js';
import { GameService } from './game.service.js';
import { SessionsController } from './sessions.controller.js';
import { SessionsService } from './sessions.service.js';
import { SharedTablesController } from './shared-tables.controller.js';
import { Streams } from './streams.js';
import { Timers } from './timers.js';

@Module({
  imports: [TablesModule],
  controllers: [SessionsController, SharedTablesController],
  providers: [SessionsService, GameService, Streams, Timers],
  exports: [SessionsService],
})
export class SessionsModule {}
