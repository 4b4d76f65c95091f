import { Controller, Post, Res } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { PlayerCaller } from '../../core/identity/caller.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { CurrentCommand } from '../http/call.js';
import { Route } from '../http/route.js';
import { sendOutcome } from '../http/send-outcome.js';
import { IdParam, ValidBody } from '../http/validation.js';
import { InvitationsService } from './invitations.service.js';
import { SESSION_COMMAND } from './session-routes.js';
import { InviteDto } from './sessions.dto.js';

@ApiTags('Seats and streams')
@Controller('v1/sessions/:id')
export class InvitationsController {
  constructor(private readonly invitations: InvitationsService) {}

  @Post('invitations')
  @Route({
    ...SESSION_COMMAND,
    operationId: 'invitePlayers',
    summary: 'Invite more players',
    description:
      'For the owner of a session that was opened with `invited`. Inviting a guest again changes nothing.',
    refusals: ['session-closed'],
  })
  @ApiBody({
    type: InviteDto,
    examples: { 'Another player': { value: { invited: ['0198c5a2-7b1e-7c3d-9f40-5a6b7c8d9e0f'] } } },
  })
  invite(
    @CurrentCommand() request: CommandRequest<PlayerCaller>,
    @IdParam() id: string,
    @ValidBody() dto: InviteDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.invitations.invite(request, id, dto));
  }
}
