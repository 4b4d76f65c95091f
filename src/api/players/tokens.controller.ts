import { Controller, Delete, Get, Param, Post, Res } from '@nestjs/common';
import { ApiBody, ApiParam, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Caller } from '../../core/identity/caller.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { RateLimits } from '../access/rate-limits.js';
import { type Call, CurrentCall, CurrentCaller, CurrentCommand } from '../http/call.js';
import type { Page } from '../http/paging.js';
import { ReasonDto } from '../http/reason.dto.js';
import { lowerCase } from '../http/request-fields.js';
import { ANYONE, playerOrStaffWith, Route, staffWith } from '../http/route.js';
import { sendOutcome } from '../http/send-outcome.js';
import { DeleteOptions, IdParam, ValidBody } from '../http/validation.js';
import { LaunchesService } from './launches.service.js';
import { OTHER_PLAYER_ID, PLAYER_ID } from './players.dto.js';
import {
  CreateLaunchDto,
  CreateTokenDto,
  LaunchDto,
  LaunchedTokenDto,
  ListedTokenDto,
  RedeemLaunchDto,
  TokenDto,
  TokenPageDto,
} from './tokens.dto.js';
import { TokensService } from './tokens.service.js';

const TOKEN_EXAMPLES = {
  'One more, for an hour': { value: { expiresInSeconds: 3600, keepOthers: true } },
  'Replace them all': { value: {} },
};

@ApiTags('Tokens and launches')
@Controller('v1')
export class TokensController {
  constructor(
    private readonly tokens: TokensService,
    private readonly launches: LaunchesService,
    private readonly limits: RateLimits,
  ) {}

  @Post('players/:id/launches')
  @Route({
    ...staffWith('accounts'),
    operationId: 'createLaunch',
    summary: 'Make a one-time link that signs a player in',
    description: 'It works once, within a minute, and ends no other token.',
    id: OTHER_PLAYER_ID,
    status: 201,
    command: true,
    gives: LaunchDto,
    refusals: ['player-erased', 'table-retired', 'table-not-offered'],
  })
  @ApiBody({
    type: CreateLaunchDto,
    required: false,
    examples: { 'At a table': { value: { tableId: 'classic' } } },
  })
  launch(
    @CurrentCommand() command: CommandRequest,
    @CurrentCall() { request }: Call,
    @IdParam() id: string,
    @ValidBody() dto: CreateLaunchDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(
      reply,
      this.launches.create(command, id, dto, `${request.protocol}://${request.host}`),
    );
  }

  @Post('tokens')
  @Route({
    operationId: 'redeemLaunch',
    summary: 'Turn a launch code into a token',
    roles: ANYONE,
    givesToken: true,
    credentialInBody: true,
    status: 201,
    gives: LaunchedTokenDto,
  })
  @ApiBody({
    type: RedeemLaunchDto,
    examples: { 'The latest launch': { value: { code: 'bjl_from-the-reply-to-a-launch' } } },
  })
  async redeem(
    @CurrentCall() { request }: Call<Caller | null>,
    @ValidBody() { code }: RedeemLaunchDto,
  ): Promise<LaunchedTokenDto> {
    await this.limits.countLaunchCode(request.ip, code);
    return this.launches.redeem(code);
  }

  @Post('players/:id/tokens')
  @Route({
    ...staffWith('accounts'),
    operationId: 'replaceToken',
    summary: 'Give a player a token',
    description:
      'Without `keepOthers`, its other tokens, their tickets and their streams stop working at once.',
    id: OTHER_PLAYER_ID,
    status: 201,
    command: true,
    gives: TokenDto,
    refusals: ['player-erased'],
  })
  @ApiBody({ type: CreateTokenDto, required: false, examples: TOKEN_EXAMPLES })
  create(
    @CurrentCommand() request: CommandRequest,
    @IdParam() id: string,
    @ValidBody() dto: CreateTokenDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.tokens.create(request, id, dto));
  }

  @Get('players/:id/tokens')
  @Route({
    ...playerOrStaffWith('accounts'),
    operationId: 'listTokens',
    summary: "List a player's live tokens",
    id: PLAYER_ID,
    gives: TokenPageDto,
  })
  list(@CurrentCaller() caller: Caller, @IdParam() id: string): Promise<Page<ListedTokenDto>> {
    return this.tokens.list(caller, id);
  }

  @Delete('players/:id/tokens/:tokenId')
  @Route({
    ...playerOrStaffWith('accounts'),
    operationId: 'endToken',
    summary: 'End a token, or sign out',
    id: PLAYER_ID,
    command: true,
    gives: ListedTokenDto,
  })
  @ApiParam({
    name: 'tokenId',
    description: "A token's id, or `current`.",
    example: 'current',
    schema: { type: 'string', maxLength: 64 },
  })
  end(
    @CurrentCommand() request: CommandRequest,
    @IdParam() id: string,
    @Param('tokenId') tokenId: string,
    @DeleteOptions(ReasonDto) dto: ReasonDto | undefined,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.tokens.end(request, id, lowerCase(tokenId), dto));
  }
}
