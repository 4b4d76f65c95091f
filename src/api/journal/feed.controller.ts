import type { Readable } from 'node:stream';
import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { type Call, CurrentCall } from '../http/call.js';
import { Exporter, linesOf } from '../http/exporter.js';
import { whileClientWaits } from '../http/long-search.js';
import { Route, STAFF } from '../http/route.js';
import { Slots } from '../http/slots.js';
import { ValidQuery } from '../http/validation.js';
import { FeedService } from './feed.service.js';
import { FeedDto, FeedQuery, JournalEntryDto, JournalExportQuery } from './journal.dto.js';

@ApiTags('Journal')
@Controller('v1/journal')
export class FeedController {
  private readonly slots = new Slots('reads of the journal', 16, 256);

  constructor(
    private readonly feed: FeedService,
    private readonly exporter: Exporter,
  ) {}

  @Get()
  @Route({
    operationId: 'followJournal',
    summary: 'Follow all that happens',
    description: 'Send each `next` as the following `from`, and you get every entry once and in order.',
    roles: STAFF,
    gives: FeedDto,
  })
  follow(@CurrentCall() call: Call, @ValidQuery() query: FeedQuery): Promise<FeedDto> {
    this.slots.hold(call);
    return whileClientWaits(call, (signal) => this.feed.follow(query, signal));
  }

  @Get('export')
  @Route({
    operationId: 'exportJournal',
    summary: 'Export the journal',
    description: 'Streamed, oldest first. Without `to`, it holds all that happened before the request.',
    roles: STAFF,
    gives: linesOf(JournalEntryDto),
  })
  export(@CurrentCall() call: Call, @ValidQuery() query: JournalExportQuery): Promise<Readable> {
    return this.exporter.streamLines(call, () => this.feed.export(query));
  }
}
