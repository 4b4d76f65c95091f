import { Controller, Delete, Get, Patch, Post, Res } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Caller } from '../../core/identity/caller.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { type Call, CurrentCall, CurrentCaller, CurrentCommand } from '../http/call.js';
import { idempotencyKeyOf } from '../http/idempotency-header.js';
import { whileClientWaits } from '../http/long-search.js';
import type { Page } from '../http/paging.js';
import { ReasonDto } from '../http/reason.dto.js';
import { ANYONE, KeyHeader, Route, SIGNED_IN, STAFF, staffWith } from '../http/route.js';
import { sendOutcome } from '../http/send-outcome.js';
import { DeleteOptions, IdParam, ValidBody, ValidQuery } from '../http/validation.js';
import {
  CreatePlayerDto,
  NewPlayerDto,
  OTHER_PLAYER_ID,
  PLAYER_ID,
  PlayerDto,
  PlayerPageDto,
  PlayersQuery,
  RenamePlayerDto,
} from './players.dto.js';
import { PlayersService } from './players.service.js';
import { SignUpService } from './sign-up.service.js';

const EXAMPLES = {
  'Sign up': { value: { name: 'Player one' } },
  'Staff: a live player': { value: { name: 'Player two', externalId: 'account-2' } },
  'Staff: in a currency': { value: { name: 'Player four', currency: 'EUR' } },
  'Staff: with a wallet': { value: { name: 'Player five', walletId: 'main' } },
};

@ApiTags('Players')
@Controller('v1/players')
export class PlayersController {
  constructor(
    private readonly players: PlayersService,
    private readonly signUps: SignUpService,
  ) {}

  @Post()
  @Route({
    operationId: 'createPlayer',
    summary: 'Sign up, or create a player',
    description:
      'While sign-up is open, anyone gets a sandbox player with 100,000 play chips. Staff with the scope `accounts` get a live player with none.',
    roles: ANYONE,
    givesToken: true,
    status: 201,
    gives: NewPlayerDto,
    refusals: ['forbidden', 'already-exists', 'player-erased', 'idempotency-key-reused'],
  })
  @KeyHeader('Staff only: a repeat with the same key gives the same player, with a further token.')
  @ApiBody({ type: CreatePlayerDto, examples: EXAMPLES })
  create(
    @CurrentCommand() command: CommandRequest,
    @CurrentCall() { caller, request }: Call<Caller | null>,
    @ValidBody() dto: CreatePlayerDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    if (caller?.role === 'staff' && caller.scopes.includes('accounts'))
      return sendOutcome(reply, this.signUps.create({ ...command, key: idempotencyKeyOf(request) }, dto));
    return sendOutcome(reply, this.signUps.signUp(caller, request.ip, dto));
  }

  @Get()
  @Route({
    operationId: 'listPlayers',
    summary: 'List or search players',
    roles: STAFF,
    gives: PlayerPageDto,
  })
  list(@CurrentCall() call: Call, @ValidQuery() query: PlayersQuery): Promise<Page<PlayerDto>> {
    return whileClientWaits(call, (signal) => this.players.list(query, signal));
  }

  @Get(':id')
  @Route({
    operationId: 'getPlayer',
    summary: 'Read a player and its balance',
    roles: SIGNED_IN,
    id: PLAYER_ID,
    gives: PlayerDto,
  })
  get(@CurrentCaller() caller: Caller, @IdParam() id: string): Promise<PlayerDto> {
    return this.players.getAfresh(caller, id);
  }

  @Patch(':id')
  @Route({
    ...staffWith('support'),
    operationId: 'renamePlayer',
    summary: 'Rename a player',
    id: OTHER_PLAYER_ID,
    command: true,
    gives: PlayerDto,
    refusals: ['player-erased'],
  })
  @ApiBody({
    type: RenamePlayerDto,
    examples: { Rename: { value: { name: 'Player three', reason: 'Ticket 41' } } },
  })
  rename(
    @CurrentCommand() request: CommandRequest,
    @IdParam() id: string,
    @ValidBody() dto: RenamePlayerDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.players.rename(request, id, dto));
  }

  @Delete(':id')
  @Route({
    ...staffWith('support'),
    operationId: 'erasePlayer',
    summary: "Erase a player's name and external id",
    description:
      'For good. Its tokens end, and its rounds and ledger stay. Not while a live player has chips, or any has a stake or a restriction.',
    id: OTHER_PLAYER_ID,
    command: true,
    gives: PlayerDto,
    refusals: ['not-erasable'],
  })
  erase(
    @CurrentCommand() request: CommandRequest,
    @IdParam() id: string,
    @DeleteOptions(ReasonDto) dto: ReasonDto | undefined,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.players.erase(request, id, dto));
  }
}
