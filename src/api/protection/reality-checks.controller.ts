import { Controller, Post, Res, UseGuards } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { PlayerCaller } from '../../core/identity/caller.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { CurrentCommand } from '../http/call.js';
import { Route } from '../http/route.js';
import { sendOutcome } from '../http/send-outcome.js';
import { refuseFields } from '../http/validation.js';
import { RealityCheckDto } from './protection.dto.js';
import { RealityChecksService } from './reality-checks.service.js';

@ApiTags('Restrictions and limits')
@Controller('v1/players/me/reality-checks')
export class RealityChecksController {
  constructor(private readonly realityChecks: RealityChecksService) {}

  @Post()
  @UseGuards(refuseFields)
  @Route({
    operationId: 'acknowledgeRealityCheck',
    summary: 'Acknowledge a reality check',
    description:
      'Send it when the player has seen the figures of a `reality-check-due`, and chooses to play on. The next check comes `realityCheckMinutes` later. If none is due, it changes nothing.',
    roles: ['player'],
    command: true,
    status: 201,
    gives: RealityCheckDto,
  })
  acknowledge(
    @CurrentCommand() request: CommandRequest<PlayerCaller>,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.realityChecks.acknowledge(request));
  }
}
