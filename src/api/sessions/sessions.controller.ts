import { Controller, Delete, Get, Post, Res } from '@nestjs/common';
import { ApiBody, ApiResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Caller, PlayerCaller } from '../../core/identity/caller.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { type Call, CurrentCall, CurrentCaller, CurrentCommand } from '../http/call.js';
import { whileClientWaits } from '../http/long-search.js';
import type { Page } from '../http/paging.js';
import { playerOrStaffWith, REPLAYED, Route, SIGNED_IN } from '../http/route.js';
import { sendOutcome } from '../http/send-outcome.js';
import { DeleteOptions, IdParam, ValidBody, ValidQuery } from '../http/validation.js';
import { GameService } from './game.service.js';
import { ON_SESSION, SESSION_COMMAND } from './session-routes.js';
import {
  ActDto,
  CloseSessionDto,
  OpenSessionDto,
  PlaceBetsDto,
  SessionDto,
  SessionPageDto,
  SessionsQuery,
} from './sessions.dto.js';
import { SessionsService } from './sessions.service.js';

const SESSION_EXAMPLES = {
  'A private session': { value: { tableId: 'classic' } },
  'The one that is open, or a new one': { value: { tableId: 'classic', resume: true } },
  'A shared session': { value: { tableId: 'classic', shared: true } },
};

const BET_EXAMPLES = {
  'One seat': { value: { bets: [{ amount: 1000 }], clientSeed: 'any-text-of-yours' } },
  'Two seats': { value: { bets: [{ amount: 1000 }, { amount: 500 }] } },
  'Force a pair of eights': { value: { bets: [{ amount: 1000 }], stackedCards: ['8S', '6D', '8H', 'TC'] } },
};

const ACTION_EXAMPLES = {
  Stand: { value: { action: 'stand' } },
  Hit: { value: { action: 'hit' } },
  'Decline insurance': { value: { action: 'decline-insurance' } },
};

@ApiTags('Play')
@Controller('v1/sessions')
export class SessionsController {
  constructor(
    private readonly sessions: SessionsService,
    private readonly game: GameService,
  ) {}

  @Post()
  @Route({
    operationId: 'openSession',
    summary: 'Open a session',
    description: 'A game at a table, with its own shoe. The reply commits to that shoe before any bet.',
    roles: ['player'],
    command: true,
    status: 201,
    gives: SessionDto,
    refusals: ['not-found', 'table-retired', 'table-not-offered', 'too-many-sessions', 'player-restricted'],
  })
  @ApiBody({ type: OpenSessionDto, required: false, examples: SESSION_EXAMPLES })
  @ApiResponse({
    status: 200,
    description: 'With `resume`: the session that was open.',
    type: SessionDto,
    headers: REPLAYED,
  })
  async open(
    @CurrentCommand() request: CommandRequest<PlayerCaller>,
    @ValidBody() dto: OpenSessionDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const opening = await this.sessions.open(request, dto);
    return sendOutcome(opening.resumed ? reply.status(200) : reply, opening);
  }

  @Post(':id/bets')
  @Route({
    ...SESSION_COMMAND,
    operationId: 'placeBets',
    summary: 'Bet',
    description:
      'A private session deals at once. A shared one deals when every taken seat has a bet or the window ends.',
    status: 201,
    refusals: [
      'stale-version',
      'session-closed',
      'tournament-not-open',
      'round-in-progress',
      'table-retired',
      'table-paused',
      'table-not-offered',
      'player-restricted',
      'limit-reached',
      'reality-check-due',
      'seat-taken',
      'bet-out-of-limits',
      'insufficient-funds',
      'wallet-refused',
      'wallet-unavailable',
    ],
  })
  @ApiBody({ type: PlaceBetsDto, examples: BET_EXAMPLES })
  bet(
    @CurrentCommand() request: CommandRequest<PlayerCaller>,
    @IdParam() id: string,
    @ValidBody() dto: PlaceBetsDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.game.bet(request, id, dto));
  }

  @Post(':id/actions')
  @Route({
    ...SESSION_COMMAND,
    operationId: 'takeAction',
    summary: 'Hit, stand, double, split, surrender or insure',
    description:
      'An action is accepted exactly when `legalActions` lists it. The last one settles the round and pays.',
    refusals: [
      'stale-version',
      'session-closed',
      'tournament-not-open',
      'no-round',
      'not-your-turn',
      'illegal-action',
      'limit-reached',
      'bet-out-of-limits',
      'insufficient-funds',
      'wallet-refused',
      'wallet-unavailable',
    ],
  })
  @ApiBody({ type: ActDto, examples: ACTION_EXAMPLES })
  act(
    @CurrentCommand() request: CommandRequest<PlayerCaller>,
    @IdParam() id: string,
    @ValidBody() dto: ActDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.game.act(request, id, dto));
  }

  @Get(':id')
  @Route({
    ...ON_SESSION,
    operationId: 'getSession',
    summary: 'Read or resume a session',
    roles: SIGNED_IN,
    gives: SessionDto,
  })
  get(@CurrentCaller() caller: Caller, @IdParam() id: string): Promise<SessionDto> {
    return this.sessions.get(caller, id);
  }

  @Get()
  @Route({
    operationId: 'listSessions',
    summary: 'List sessions, or the lobby',
    description: 'A player gets those in which it has had a seat, or with `shared=true` the lobby.',
    roles: SIGNED_IN,
    gives: SessionPageDto,
    refusals: ['not-found'],
  })
  list(@CurrentCall() call: Call, @ValidQuery() query: SessionsQuery): Promise<Page<SessionDto>> {
    return whileClientWaits(call, () => this.sessions.list(call.caller, query));
  }

  @Delete(':id')
  @Route({
    ...SESSION_COMMAND,
    operationId: 'closeSession',
    summary: 'Close a session and reveal its seed',
    description: 'Not during a round, unless staff send `finish`. Only staff close a shared session.',
    ...playerOrStaffWith('support'),
    refusals: ['session-closed', 'round-in-progress'],
  })
  close(
    @CurrentCommand() request: CommandRequest,
    @IdParam() id: string,
    @DeleteOptions(CloseSessionDto) dto: CloseSessionDto | undefined,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.game.close(request, id, dto));
  }
}
