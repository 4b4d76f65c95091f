import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { type Call, CurrentCall } from '../http/call.js';
import { whileClientWaits } from '../http/long-search.js';
import { PeriodQuery } from '../http/period.js';
import { Route, SIGNED_IN } from '../http/route.js';
import { Slots } from '../http/slots.js';
import { IdParam, ValidQuery } from '../http/validation.js';
import { PLAYER_ID } from '../players/players.dto.js';
import { MAX_ROUNDS } from './grader.js';
import { SkillDto } from './skill.dto.js';
import { SkillService } from './skill.service.js';

@ApiTags('Players')
@Controller('v1/players')
export class SkillController {
  private readonly slots = new Slots('skill reports', 8, 16);

  constructor(private readonly skill: SkillService) {}

  @Get(':id/skill')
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
}
