import { Controller, Delete, Get, Post, Res } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Caller, PlayerCaller } from '../../core/identity/caller.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { type Call, CurrentCall, CurrentCaller, CurrentCommand } from '../http/call.js';
import { whileClientWaits } from '../http/long-search.js';
import type { Page } from '../http/paging.js';
import { ReasonDto } from '../http/reason.dto.js';
import { type Access, Route, SIGNED_IN, staffWith } from '../http/route.js';
import { sendOutcome } from '../http/send-outcome.js';
import { DeleteOptions, IdParam, ValidBody, ValidQuery } from '../http/validation.js';
import { EntriesService } from './entries.service.js';
import { TournamentChangesService } from './tournament-changes.service.js';
import {
  CreateTournamentDto,
  EntryDto,
  StandingsDto,
  StandingsQuery,
  TournamentDto,
  TournamentPageDto,
  TournamentsQuery,
} from './tournaments.dto.js';
import { TournamentsService } from './tournaments.service.js';

const id = { description: "A tournament's id." };
const ORGANISERS: Access = { ...staffWith('tables'), alsoScope: 'transfers' };

const EXAMPLES = {
  'Ten rounds, for play chips': {
    value: {
      name: 'Friday night',
      tableId: 'classic',
      endsAt: '2099-01-01T20:00:00Z',
      rounds: 10,
      startingChips: 10_000,
      entryFee: 500,
      prizePercents: [50, 30, 20],
      sandbox: true,
    },
  },
};

@ApiTags('Tournaments')
@Controller('v1/tournaments')
export class TournamentsController {
  constructor(
    private readonly tournaments: TournamentsService,
    private readonly changes: TournamentChangesService,
    private readonly entries: EntriesService,
  ) {}

  @Post()
  @Route({
    ...ORGANISERS,
    operationId: 'createTournament',
    summary: 'Create a tournament',
    description: 'Its terms never change.',
    command: true,
    status: 201,
    gives: TournamentDto,
    refusals: ['not-found', 'table-retired'],
  })
  @ApiBody({ type: CreateTournamentDto, examples: EXAMPLES })
  create(
    @CurrentCommand() request: CommandRequest,
    @ValidBody() dto: CreateTournamentDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.changes.create(request, dto));
  }

  @Get()
  @Route({
    operationId: 'listTournaments',
    summary: 'List tournaments',
    description: 'A player sees those that it may enter or has entered.',
    roles: SIGNED_IN,
    gives: TournamentPageDto,
  })
  list(@CurrentCall() call: Call, @ValidQuery() query: TournamentsQuery): Promise<Page<TournamentDto>> {
    return whileClientWaits(call, (signal) => this.tournaments.list(call.caller, query, signal));
  }

  @Get(':id')
  @Route({
    operationId: 'getTournament',
    summary: 'Read a tournament',
    roles: SIGNED_IN,
    id,
    gives: TournamentDto,
  })
  get(@CurrentCaller() caller: Caller, @IdParam() id: string): Promise<TournamentDto> {
    return this.tournaments.get(caller, id);
  }

  @Post(':id/entries')
  @Route({
    operationId: 'enterTournament',
    summary: 'Enter a tournament',
    description: 'It takes the fee, and opens the session in which you play your rounds.',
    roles: ['player'],
    id,
    command: true,
    status: 201,
    gives: EntryDto,
    refusals: [
      'already-exists',
      'tournament-not-open',
      'tournament-full',
      'table-paused',
      'table-retired',
      'too-many-sessions',
      'player-restricted',
      'limit-reached',
      'insufficient-funds',
      'wallet-refused',
      'wallet-unavailable',
    ],
  })
  enter(
    @CurrentCommand() request: CommandRequest<PlayerCaller>,
    @IdParam() id: string,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.entries.enter(request, id));
  }

  @Get(':id/standings')
  @Route({
    operationId: 'getStandings',
    summary: "Read a tournament's standings",
    description: 'They are live, so until the end an entrant may move between two pages.',
    roles: SIGNED_IN,
    id,
    gives: StandingsDto,
  })
  standings(
    @CurrentCaller() caller: Caller,
    @IdParam() id: string,
    @ValidQuery() query: StandingsQuery,
  ): Promise<StandingsDto> {
    return this.tournaments.standings(caller, id, query);
  }

  @Delete(':id')
  @Route({
    ...ORGANISERS,
    operationId: 'cancelTournament',
    summary: 'Cancel a tournament and refund every fee',
    description: 'Only before the first bet.',
    id,
    command: true,
    gives: TournamentDto,
    refusals: ['tournament-under-way', 'tournament-not-open'],
  })
  cancel(
    @CurrentCommand() request: CommandRequest,
    @IdParam() id: string,
    @DeleteOptions(ReasonDto) dto: ReasonDto | undefined,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.changes.cancel(request, id, dto));
  }
}
