import { Controller, Delete, Get, Param, Patch, Post, Put, Res } from '@nestjs/common';
import { ApiBody, ApiParam, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Caller } from '../../core/identity/caller.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { CurrentCaller, CurrentCommand } from '../http/call.js';
import { ReasonDto } from '../http/reason.dto.js';
import { lowerCase } from '../http/request-fields.js';
import { playerOrStaffWith, Route, SIGNED_IN, staffWith } from '../http/route.js';
import { sendOutcome } from '../http/send-outcome.js';
import { DeleteOptions, IdParam, NeededBody, ValidBody } from '../http/validation.js';
import { OTHER_PLAYER_ID, PLAYER_ID, RestrictionDto } from '../players/players.dto.js';
import { CreateRestrictionDto, LimitsDto, LimitsLeftDto, SetLimitsDto } from './protection.dto.js';
import { ProtectionService } from './protection.service.js';

const RESTRICTION_EXAMPLES = {
  'Staff: suspend': { value: { type: 'suspension', reason: 'Ticket 41' } },
  'A self-exclusion, which nobody can undo': { value: { type: 'self-exclusion', until: '2099-01-01' } },
};
const LIMIT_EXAMPLES = { 'Stake and loss': { value: { maxStake: 5000, dailyLoss: 20_000 } } };

@ApiTags('Restrictions and limits')
@Controller('v1/players/:id')
export class ProtectionController {
  constructor(private readonly protection: ProtectionService) {}

  @Post('restrictions')
  @Route({
    ...playerOrStaffWith('support'),
    operationId: 'addRestriction',
    summary: 'Suspend a player, or self-exclude',
    description:
      'Bets, new sessions and seats are refused. A round under way can be finished, and withdrawals work.',
    id: PLAYER_ID,
    command: true,
    status: 201,
    gives: RestrictionDto,
    refusals: ['player-erased', 'too-many-restrictions'],
  })
  @ApiBody({ type: CreateRestrictionDto, examples: RESTRICTION_EXAMPLES })
  restrict(
    @CurrentCommand() request: CommandRequest,
    @IdParam() id: string,
    @ValidBody() dto: CreateRestrictionDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.protection.restrict(request, id, dto));
  }

  @Delete('restrictions/:restrictionId')
  @Route({
    ...staffWith('support'),
    operationId: 'liftRestriction',
    summary: 'Lift a suspension',
    description: 'Nobody can lift a self-exclusion.',
    id: OTHER_PLAYER_ID,
    command: true,
    gives: RestrictionDto,
    refusals: ['player-erased'],
  })
  @ApiParam({
    name: 'restrictionId',
    description: "A restriction's id.",
    schema: { type: 'string', maxLength: 64 },
  })
  lift(
    @CurrentCommand() request: CommandRequest,
    @IdParam() id: string,
    @Param('restrictionId') restrictionId: string,
    @DeleteOptions(ReasonDto) dto: ReasonDto | undefined,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.protection.lift(request, id, lowerCase(restrictionId), dto));
  }

  @Get('limits')
  @Route({
    operationId: 'getLimits',
    summary: "Read a player's limits",
    roles: SIGNED_IN,
    id: PLAYER_ID,
    gives: LimitsDto,
  })
  limits(@CurrentCaller() caller: Caller, @IdParam() id: string): Promise<LimitsDto> {
    return this.protection.limits(caller, id);
  }

  @Get('limits/left')
  @Route({
    operationId: 'getLimitsLeft',
    summary: 'Read how much each loss limit leaves',
    roles: SIGNED_IN,
    id: PLAYER_ID,
    gives: LimitsLeftDto,
  })
  left(@CurrentCaller() caller: Caller, @IdParam() id: string): Promise<LimitsLeftDto> {
    return this.protection.left(caller, id);
  }

  @Patch('limits')
  @Route({
    ...playerOrStaffWith('support'),
    operationId: 'changeLimits',
    summary: 'Set limits on stake, loss, pace and time',
    description:
      "Changes the limits that it names, on your side: staff's, or the player's own. `null` removes one. A player's tightening holds at once, and its loosening or removal after 24 hours.",
    id: PLAYER_ID,
    command: true,
    gives: LimitsDto,
    refusals: ['player-erased'],
  })
  @ApiBody({ type: SetLimitsDto, examples: LIMIT_EXAMPLES })
  changeLimits(
    @CurrentCommand() request: CommandRequest,
    @IdParam() id: string,
    @NeededBody() dto: SetLimitsDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.protection.setLimits(request, id, dto, 'some'));
  }

  @Put('limits')
  @Route({
    ...playerOrStaffWith('support'),
    operationId: 'setLimits',
    summary: 'Set all limits at once',
    description:
      'As `PATCH`, but it must name every limit that is set on your side, so a limit that you have not seen cannot be lost.',
    id: PLAYER_ID,
    command: true,
    gives: LimitsDto,
    refusals: ['player-erased', 'limit-left-out'],
  })
  @ApiBody({ type: SetLimitsDto, examples: LIMIT_EXAMPLES })
  setLimits(
    @CurrentCommand() request: CommandRequest,
    @IdParam() id: string,
    @NeededBody() dto: SetLimitsDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.protection.setLimits(request, id, dto, 'all'));
  }
}
