import { Controller, Get, Post, Res, UseGuards } from '@nestjs/common';
import { ApiResponse, ApiTags, getSchemaPath } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Metrics } from '../../runtime/metrics.js';
import { Settings } from '../../runtime/settings.js';
import { Tickets } from '../access/tickets.js';
import { type Call, CurrentCall } from '../http/call.js';
import { Route, SIGNED_IN } from '../http/route.js';
import { Slots } from '../http/slots.js';
import { IdParam, refuseFields } from '../http/validation.js';
import { ON_SESSION } from '../sessions/session-routes.js';
import { SessionDto } from '../sessions/sessions.dto.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { TablesService } from '../tables/tables.service.js';
import { TicketDto } from './streams.dto.js';
import { StreamsService } from './streams.service.js';
import { Watcher } from './watcher.js';

const STREAM_HEADERS = { 'content-type': 'text/event-stream; charset=utf-8', 'x-accel-buffering': 'no' };

@ApiTags('Seats and streams')
@Controller('v1/sessions/:id')
export class StreamsController {
  private readonly slots = new Slots('streams', 20, 5000);

  constructor(
    private readonly sessions: SessionsService,
    private readonly streams: StreamsService,
    private readonly tables: TablesService,
    private readonly tickets: Tickets,
    private readonly settings: Settings,
    metrics: Metrics,
  ) {
    metrics.gauge('open_streams', 'Open event streams.', () => this.slots.inUse);
  }

  @Get('events')
  @Route({
    ...ON_SESSION,
    operationId: 'streamSession',
    summary: 'Follow a session live',
    description:
      'Server-Sent Events: `event: session`, with the version as `id` and your view of the session as `data`, ' +
      'on connecting and on every change. A change of your balance from elsewhere repeats the version. Swagger UI cannot show a stream; use `curl -N`.',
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
    const { caller, request } = call;
    const { session, funds } = await this.sessions.find(caller, id);
    const table = await this.tables.definition(session.tableId);
    this.streams.requireRunning();
    // EventSource reconnects whenever a stream ends. 204 is how it is told that there will be no more.
    if (session.status === 'closed' && request.headers['last-event-id'] === String(session.version))
      return void reply.status(204).send();
    this.slots.hold(call);
    reply.headers(STREAM_HEADERS).hijack();
    const response = reply.raw.writeHead(200, reply.getHeaders() as Record<string, string>);
    if (request.method === 'HEAD') response.end();
    else this.streams.open(new Watcher(caller, response, table), session, funds);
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
  async ticket(@CurrentCall() { caller, request }: Call, @IdParam() named: string): Promise<TicketDto> {
    const { id } = (await this.sessions.find(caller, named)).session;
    const { ticket, expiresAt } = await this.tickets.issue(caller, id);
    const origin = this.settings.publicUrl ?? `${request.protocol}://${request.host}`;
    return { url: `${origin}/v1/sessions/${id}/events?ticket=${ticket}`, expiresAt };
  }
}
