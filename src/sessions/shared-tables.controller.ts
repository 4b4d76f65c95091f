import { Controller, Delete, Get, Param, Post, Res, UseGuards } from '@nestjs/common';
import { ApiBody, ApiParam, ApiResponse, ApiTags, getSchemaPath } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { MAX_SEATS } from '../engine/rules.js';
import { type Call, CurrentCall, type PlayerCaller } from '../http/caller.js';
import { Route, SIGNED_IN } from '../http/route.js';
import { sendJson } from '../http/send-json.js';
import { Tickets } from '../access/tickets.js';
import { IdParam, refuseFields, ValidBody } from '../http/validation.js';
import { GameService } from './game.service.js';
import { ON_SESSION, SESSION_COMMAND } from './session-routes.js';
import { SessionDto, TakeSeatDto, TicketDto } from './sessions.dto.js';
import { SessionsService } from './sessions.service.js';
import { Streams } from './streams.js';

@ApiTags('Seats and streams')
@Controller('v1/sessions/:id')
export class SharedTablesController {
  constructor(
    private readonly sessions: SessionsService,
    private readonly game: GameService,
    private readonly streams: Streams,
    private readonly tickets: Tickets,
  ) {}

  @Post('seats')
  @Route({
    ...SESSION_COMMAND,
    operationId: 'takeSeat',
    summary: 'Take a seat in a shared session',
    description: 'One player may hold several. A seat that sits out three rounds is freed.',
    status: 201,
    refusals: ['session-closed', 'table-retired', 'seat-taken'],
  })
  @ApiBody({ type: TakeSeatDto, required: false, examples: { 'Any free seat': { value: {} } } })
  takeSeat(
    @CurrentCall() call: Call<PlayerCaller>,
    @IdParam() id: string,
    @ValidBody() dto: TakeSeatDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendJson(reply, this.game.takeSeat(call, id, dto));
  }

  @Delete('seats/:seat')
  @Route({
    ...SESSION_COMMAND,
    operationId: 'leaveSeat',
    summary: 'Leave a seat',
    description: 'Not while it has a stake. Leaving the last seat closes the session.',
    refusals: ['session-closed', 'round-in-progress', 'seat-taken'],
  })
  @ApiParam({
    name: 'seat',
    description: 'One of your seats.',
    schema: { type: 'integer', minimum: 1, maximum: MAX_SEATS },
  })
  leaveSeat(
    @CurrentCall() call: Call<PlayerCaller>,
    @IdParam() id: string,
    @Param('seat') seat: string,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendJson(reply, this.game.leaveSeat(call, id, Number(seat)));
  }

  @Get('events')
  @Route({
    ...ON_SESSION,
    operationId: 'streamSession',
    summary: 'Follow a session live',
    description:
      'Server-Sent Events: `event: session`, with the version as `id` and your view of the session as `data`, ' +
      'on connecting and on every change. Swagger UI cannot show a stream; use `curl -N`.',
    roles: SIGNED_IN,
    acceptsTicket: true,
    gives: { 'text/event-stream': { type: 'string', contentSchema: { $ref: getSchemaPath(SessionDto) } } },
  })
  @ApiResponse({
    status: 204,
    description: '`Last-Event-ID` shows that the client has seen the session close.',
  })
  // Asking for the reply tells Nest to leave it open.
  async stream(@CurrentCall() call: Call, @IdParam() id: string, @Res() reply: FastifyReply): Promise<void> {
    this.streams.open({ ...call, reply }, await this.sessions.find(call, id));
  }

  @Post('tickets')
  @UseGuards(refuseFields)
  @Route({
    ...ON_SESSION,
    operationId: 'createTicket',
    summary: 'Get a stream URL for EventSource',
    description: "A browser's `EventSource` cannot send a header, so the URL carries a read-only ticket.",
    roles: SIGNED_IN,
    status: 201,
    gives: TicketDto,
  })
  async ticket(@CurrentCall() call: Call, @IdParam() id: string): Promise<TicketDto> {
    return this.tickets.issue(call, (await this.sessions.find(call, id)).id);
  }
}
