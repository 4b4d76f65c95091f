import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { type Call, CurrentCall } from '../http/call.js';
import { whileClientWaits } from '../http/long-search.js';
import type { Page } from '../http/paging.js';
import { Route, SIGNED_IN } from '../http/route.js';
import { Slots } from '../http/slots.js';
import { ValidQuery } from '../http/validation.js';
import type { RoundDto } from '../rounds/record.dto.js';
import { RoundsService } from '../rounds/rounds.service.js';
import { RoundPageDto } from '../rounds/search.dto.js';
import { GradedRoundsQuery } from './skill.dto.js';
import { SkillService } from './skill.service.js';

/** It is in this module since the filter `mistake` needs reviews, which rest on the rounds' module. */
@ApiTags('Rounds')
@Controller('v1/rounds')
export class RoundListController {
  private readonly slots = new Slots('searches for mistakes', 8, 16);

  constructor(
    private readonly skill: SkillService,
    private readonly rounds: RoundsService,
  ) {}

  @Get()
  @Route({
    operationId: 'listRounds',
    summary: 'List rounds',
    description:
      'A player gets its own, or with `sessionId` all those of a session that it can see. `from` and `to` mean `settledAt`. For all that were under way in a period, settled or not, send `underWayFrom` and `underWayTo`.',
    roles: SIGNED_IN,
    gives: RoundPageDto,
    refusals: ['not-found'],
  })
  list(@CurrentCall() call: Call, @ValidQuery() query: GradedRoundsQuery): Promise<Page<RoundDto>> {
    if (query.mistake === undefined)
      return whileClientWaits(call, (signal) => this.rounds.list(call.caller, query, signal));
    this.slots.hold(call);
    return whileClientWaits(call, (signal) => this.skill.search(call.caller, query, signal));
  }
}
