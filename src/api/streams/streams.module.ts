import { Module } from '@nestjs/common';
import { SessionsModule } from '../sessions/sessions.module.js';
import { TablesModule } from '../tables/tables.module.js';
import { StreamsController } from './streams.controller.js';
import { StreamsService } from './streams.service.js';
import { StreamsStore } from './streams.store.js';

@Module({
  imports: [SessionsModule, TablesModule],
  controllers: [StreamsController],
  providers: [StreamsService, StreamsStore],
})
export class StreamsModule {}
