import { Controller, Get, Ip, Post, UseGuards } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import type { Caller } from '../commands/caller.js';
import { CurrentCaller } from '../http/call.js';
import type { Page } from '../http/paging.js';
import { ANYONE, Route, SIGNED_IN, STAFF } from '../http/route.js';
import { IdParam, refuseFields, ValidBody, ValidQuery } from '../http/validation.js';
import {
  CreatePlayerDto,
  NewPlayerDto,
  PLAYER_ID,
  PlayerDto,
  PlayerPageDto,
  PlayersQuery,
  TokenDto,
} from './players.dto.js';
import { PlayersService } from './players.service.js';

@ApiTags('Players')
@Controller('v1/players')
export class PlayersController {
  constructor(private readonly players: PlayersService) {}

  @Post()
  @Route({
    operationId: 'createPlayer',
    summary: 'Sign up, or create a player',
    description:
      'While sign-up is open, anyone gets a sandbox player with 100,000 play chips. The operator gets a live player with none.',
    roles: ANYONE,
    status: 201,
    gives: NewPlayerDto,
    refusals: ['forbidden', 'already-exists'],
  })
  @ApiBody({ type: CreatePlayerDto, examples: { 'Sign up': { value: { name: 'Player one' } } } })
  create(
    @CurrentCaller() caller: Caller | null,
    @Ip() address: string,
    @ValidBody() dto: CreatePlayerDto,
  ): Promise<NewPlayerDto> {
    return this.players.create(caller, address, dto);
  }

  @Get()
  @Route({ operationId: 'listPlayers', summary: 'List players', roles: STAFF, gives: PlayerPageDto })
  list(@ValidQuery() query: PlayersQuery): Promise<Page<PlayerDto>> {
    return this.players.list(query);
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
    return this.players.get(caller, id);
  }

  @Post(':id/tokens')
  @UseGuards(refuseFields)
  @Route({
    operationId: 'replaceToken',
    summary: "Replace a player's token",
    description: 'The old token, its tickets and its streams stop working at once.',
    roles: ['operator'],
    id: { description: "A player's id." },
    status: 201,
    gives: TokenDto,
  })
  replaceToken(@IdParam() id: string): Promise<TokenDto> {
    return this.players.replaceToken(id);
  }
}
