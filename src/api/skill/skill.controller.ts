import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { type Call, CurrentCall } from '../http/call.js';
import { whileClientWaits } from '../http/long-search.js';
import type { Page } from '../http/paging.js';
import { PeriodQuery } from '../http/period.js';
import { Route, SIGNED_IN } from '../http/route.js';
import { Slots } from '../http/slots.js';
import { IdParam, ValidQuery } from '../http/validation.js';
import { PLAYER_ID } from '../players/players.dto.js';
import type { RoundDto } from '../rounds/record.dto.js';
import { RoundsService } from '../rounds/rounds.service.js';
import { RoundPageDto } from '../rounds/search.dto.js';
import { MAX_ROUNDS } from './grader.js';
import { GradedRoundsQuery, SkillDto } from './skill.dto.js';
import { SkillService } from './skill.service.js';

/** The list of rounds is here since its filter `mistake` needs their reviews. */
@Controller('v1')
export class SkillController {
  private readonly slots = new Slots('skill reports and searches for mistakes', 8, 16);

  constructor(
    private readonly skill: SkillService,
    private readonly rounds: RoundsService,
  ) {}

  @Get('players/:id/skill')
  @ApiTags('Players')
  @Route({
    operationId: 'getSkill',
    summary: "Add up the reviews of a player's rounds",
    description: `\`from\` and \`to\` mean \`settledAt\`, and may span ${MAX_ROUNDS} rounds. As in its statistics, stacked rounds count and a tournament's do not. A player's own leaves out a shoe in use where it gets no advice.`,
    roles: SIGNED_IN,
    id: PLAYER_ID,
    pacesItself: true,
    gives: SkillDto,
  })
  get(
    @CurrentCall() call: Call,
    @IdParam() id: string,
    @ValidQuery() period: PeriodQuery,
  ): Promise<SkillDto> {
    this.slots.hold(call);
    return whileClientWaits(call, (signal) => this.skill.of(call.caller, id, period, signal));
  }

  @Get('rounds')
  @ApiTags('Rounds')
  @Route({
    operationId: 'listRounds',
    summary: 'List rounds',
    description:
      'A player gets its own, or with `sessionId` all those of a session that it can see. `from` and `to` mean `settledAt`.',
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
