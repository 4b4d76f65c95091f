import type { Readable } from 'node:stream';
import { Controller, Get } from '@nestjs/common';
import { ApiExtraModels, ApiTags } from '@nestjs/swagger';
import type { Caller } from '../../core/identity/caller.js';
import { type Call, CurrentCall, CurrentCaller } from '../http/call.js';
import { Exporter, exportOf } from '../http/exporter.js';
import { Route, SIGNED_IN } from '../http/route.js';
import { IdParam, ValidQuery } from '../http/validation.js';
import { ExportedRoundDto, RoundDto } from './record.dto.js';
import { RoundsService } from './rounds.service.js';
import { RoundsExportQuery, VerificationDto } from './search.dto.js';

const ROUND_ID = { description: "A round's id." };

@ApiTags('Rounds')
@ApiExtraModels(ExportedRoundDto)
@Controller('v1/rounds')
export class RoundsController {
  constructor(
    private readonly rounds: RoundsService,
    private readonly exporter: Exporter,
  ) {}

  @Get('export')
  @Route({
    operationId: 'exportRounds',
    summary: 'Export settled rounds',
    description:
      'Streamed, oldest first. `blackjack verify` checks the NDJSON offline; the CSV has one row for each hand.',
    roles: SIGNED_IN,
    gives: exportOf(ExportedRoundDto),
    refusals: ['not-found'],
  })
  export(@CurrentCall() call: Call, @ValidQuery() query: RoundsExportQuery): Promise<Readable> {
    return this.exporter.stream(call, query, () => this.rounds.export(call.caller, query));
  }

  @Get(':id')
  @Route({
    operationId: 'getRound',
    summary: 'Read a round and its events',
    roles: SIGNED_IN,
    id: ROUND_ID,
    gives: RoundDto,
  })
  get(@CurrentCaller() caller: Caller, @IdParam() id: string): Promise<RoundDto> {
    return this.rounds.get(caller, id);
  }

  @Get(':id/verification')
  @Route({
    operationId: 'verifyRound',
    summary: 'Verify a round',
    description: 'Recomputes the cards, replays the decisions, and checks the ledger, the hash and its link.',
    roles: SIGNED_IN,
    id: ROUND_ID,
    gives: VerificationDto,
  })
  verify(@CurrentCaller() caller: Caller, @IdParam() id: string): Promise<VerificationDto> {
    return this.rounds.verify(caller, id);
  }
}
