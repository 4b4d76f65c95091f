import { Controller, Delete, Get, Post, Res } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { StaffCaller } from '../../core/identity/caller.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { CurrentCaller, CurrentCommand } from '../http/call.js';
import { type Page, PageQuery } from '../http/paging.js';
import { ANY_STAFF, Route, staffWith } from '../http/route.js';
import { sendOutcome } from '../http/send-outcome.js';
import { DeleteOptions, IdParam, ValidBody, ValidQuery } from '../http/validation.js';
import { RevocationsService } from './revocations.service.js';
import {
  CreateKeyDto,
  CurrentKeyDto,
  NewStaffKeyDto,
  RevokedKeyDto,
  RevokeKeyDto,
  type StaffKeyDto,
  StaffKeyPageDto,
} from './staff-keys.dto.js';
import { StaffKeysService } from './staff-keys.service.js';

const EXAMPLES = {
  'For a back end': { value: { name: 'Back end', scopes: ['read', 'accounts', 'transfers'] } },
  'For a support desk': {
    value: { name: 'Support desk', scopes: ['read', 'support'], reason: 'Going live' },
  },
};

@ApiTags('Staff keys')
@Controller('v1/keys')
export class StaffKeysController {
  constructor(
    private readonly keys: StaffKeysService,
    private readonly revocations: RevocationsService,
  ) {}

  @Post()
  @Route({
    ...staffWith('keys'),
    operationId: 'createKey',
    summary: 'Make a staff key',
    status: 201,
    command: true,
    gives: NewStaffKeyDto,
  })
  @ApiBody({ type: CreateKeyDto, examples: EXAMPLES })
  create(
    @CurrentCommand() request: CommandRequest<StaffCaller>,
    @ValidBody() dto: CreateKeyDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.keys.create(request, dto));
  }

  @Get()
  @Route({
    ...staffWith('keys'),
    operationId: 'listKeys',
    summary: 'List staff keys, ended ones included',
    gives: StaffKeyPageDto,
  })
  list(@ValidQuery() query: PageQuery): Promise<Page<StaffKeyDto>> {
    return this.keys.list(query);
  }

  @Get('current')
  @Route({
    ...ANY_STAFF,
    operationId: 'getCurrentKey',
    summary: 'Read what your own key allows',
    gives: CurrentKeyDto,
  })
  current(@CurrentCaller() caller: StaffCaller): Promise<CurrentKeyDto> {
    return this.keys.current(caller);
  }

  @Delete(':id')
  @Route({
    ...staffWith('keys'),
    operationId: 'revokeKey',
    summary: 'Revoke a staff key',
    description:
      'It fails at once on every replica. The keys, tokens, launch codes and webhooks that it made end with it, to any depth, and wallets whose URL it chose are disabled, unless you name a `successor`. Your own key needs all of its scopes.',
    id: { description: "A key's id." },
    command: true,
    gives: RevokedKeyDto,
  })
  revoke(
    @CurrentCommand() request: CommandRequest<StaffCaller>,
    @IdParam() id: string,
    @DeleteOptions(RevokeKeyDto) dto: RevokeKeyDto | undefined,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.revocations.revoke(request, id, dto ?? {}));
  }
}
