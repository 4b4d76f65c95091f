import { Controller, Delete, Param, Post, Res } from '@nestjs/common';
import { ApiBody, ApiParam, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { MAX_SEATS } from '../../core/engine/rules.js';
import type { PlayerCaller } from '../../core/identity/caller.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { CurrentCommand } from '../http/call.js';
import { ReasonDto } from '../http/reason.dto.js';
import { playerOrStaffWith, Route } from '../http/route.js';
import { sendOutcome } from '../http/send-outcome.js';
import { DeleteOptions, IdParam, ValidBody } from '../http/validation.js';
import { GameService } from './game.service.js';
import { SESSION_COMMAND } from './session-routes.js';
import { TakeSeatDto } from './sessions.dto.js';

@ApiTags('Seats and streams')
@Controller('v1/sessions/:id')
export class SeatsController {
  constructor(private readonly game: GameService) {}

  @Post('seats')
  @Route({
    ...SESSION_COMMAND,
    operationId: 'takeSeat',
    summary: 'Take a seat in a shared session',
    description:
      'One player may hold several, up to `seatsPerPlayer`. A seat is freed when it sits out three rounds, or has no bet for too long.',
    status: 201,
    refusals: [
      'session-closed',
      'table-retired',
      'table-not-offered',
      'seat-taken',
      'too-many-seats',
      'player-restricted',
    ],
  })
  @ApiBody({ type: TakeSeatDto, required: false, examples: { 'Any free seat': { value: {} } } })
  takeSeat(
    @CurrentCommand() request: CommandRequest<PlayerCaller>,
    @IdParam() id: string,
    @ValidBody() dto: TakeSeatDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.game.takeSeat(request, id, dto));
  }

  @Delete('seats/:seat')
  @Route({
    ...SESSION_COMMAND,
    operationId: 'leaveSeat',
    summary: 'Leave a seat, or unseat a player',
    ...playerOrStaffWith('support'),
    description: 'Not while it has a stake. Leaving the last seat closes the session.',
    refusals: ['session-closed', 'round-in-progress', 'seat-taken'],
  })
  @ApiParam({
    name: 'seat',
    description: 'One of your seats. Staff may name any.',
    schema: { type: 'integer', minimum: 1, maximum: MAX_SEATS },
  })
  leaveSeat(
    @CurrentCommand() request: CommandRequest,
    @IdParam() id: string,
    @Param('seat') seat: string,
    @DeleteOptions(ReasonDto) dto: ReasonDto | undefined,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.game.leaveSeat(request, id, Number(seat), dto));
  }
}
