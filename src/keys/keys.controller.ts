import { Controller, Delete, Get, Post } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import type { StaffCaller } from '../commands/caller.js';
import type { CommandRequest } from '../commands/idempotency.js';
import { CurrentCaller, CurrentCommand } from '../http/call.js';
import { type Page, PageQuery } from '../http/paging.js';
import { ReasonDto } from '../http/reason.dto.js';
import { ANY_STAFF, Route, staffWith } from '../http/route.js';
import { DeleteOptions, IdParam, ValidBody, ValidQuery } from '../http/validation.js';
import { CreateKeyDto, CurrentKeyDto, NewStaffKeyDto, StaffKeyDto, StaffKeyPageDto } from './keys.dto.js';
import { KeysService } from './keys.service.js';

const EXAMPLES = {
  'For a back end': { value: { name: 'Back end', scopes: ['read', 'accounts', 'transfers'] } },
  'For a support desk': {
    value: { name: 'Support desk', scopes: ['read', 'support'], reason: 'Going live' },
  },
};

@ApiTags('Staff keys')
@Controller('v1/keys')
export class KeysController {
  constructor(private readonly keys: KeysService) {}

  @Post()
  @Route({
    ...staffWith('keys'),
    operationId: 'createKey',
    summary: 'Make a staff key',
    status: 201,
    gives: NewStaffKeyDto,
  })
  @ApiBody({ type: CreateKeyDto, examples: EXAMPLES })
  create(
    @CurrentCommand() request: CommandRequest<StaffCaller>,
    @ValidBody() dto: CreateKeyDto,
  ): Promise<NewStaffKeyDto> {
    return this.keys.create(request, dto);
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
  current(@CurrentCaller() { id, scopes, expiresAt }: StaffCaller): CurrentKeyDto {
    return { id, scopes, expiresAt: expiresAt?.toISOString() ?? null };
  }

  @Delete(':id')
  @Route({
    ...staffWith('keys'),
    operationId: 'revokeKey',
    summary: 'Revoke a staff key',
    description: 'It fails at once on every replica. Your own key needs all of its scopes.',
    id: { description: "A key's id." },
    gives: StaffKeyDto,
  })
  revoke(
    @CurrentCommand() request: CommandRequest<StaffCaller>,
    @IdParam() id: string,
    @DeleteOptions(ReasonDto) dto: ReasonDto | undefined,
  ): Promise<StaffKeyDto> {
    return this.keys.revoke(request, id, dto);
  }
}
