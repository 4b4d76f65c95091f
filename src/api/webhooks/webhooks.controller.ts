import { Controller, Delete, Get, Patch, Post, Res } from '@nestjs/common';
import { ApiBody, ApiExtraModels, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { StaffCaller } from '../../core/identity/caller.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { CurrentCommand } from '../http/call.js';
import { type Page, PageQuery } from '../http/paging.js';
import { ReasonDto } from '../http/reason.dto.js';
import { Route, staffWith } from '../http/route.js';
import { sendOutcome } from '../http/send-outcome.js';
import { DeleteOptions, IdParam, ValidBody, ValidQuery } from '../http/validation.js';
import { RotateSecretDto } from '../outbound/endpoint.dto.js';
import {
  ChangeWebhookDto,
  CreateWebhookDto,
  DeliveryDto,
  RewindDto,
  RewoundWebhookDto,
  WebhookDto,
  WebhookPageDto,
  WebhookWithSecretDto,
} from './webhooks.dto.js';
import { WebhooksService } from './webhooks.service.js';

const ACCESS = staffWith('webhooks');
const WRITE = { ...ACCESS, command: true };
const WEBHOOK_ID = { description: "A webhook's id." };
const EXAMPLES = {
  'Chips that move': { value: { url: 'https://backend.example/hooks', types: ['round', 'transfer'] } },
};

@ApiTags('Webhooks')
@ApiExtraModels(DeliveryDto)
@Controller('v1/webhooks')
export class WebhooksController {
  constructor(private readonly webhooks: WebhooksService) {}

  @Post()
  @Route({
    ...WRITE,
    operationId: 'createWebhook',
    summary: 'Have the journal pushed to a URL',
    description:
      'Each POST to it is a `Delivery`, signed as Standard Webhooks says. Your key needs the scope `read` too.',
    status: 201,
    gives: WebhookWithSecretDto,
    refusals: ['too-many-webhooks'],
  })
  @ApiBody({ type: CreateWebhookDto, examples: EXAMPLES })
  create(
    @CurrentCommand() request: CommandRequest<StaffCaller>,
    @ValidBody() dto: CreateWebhookDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.webhooks.create(request, dto));
  }

  @Get()
  @Route({
    ...ACCESS,
    operationId: 'listWebhooks',
    summary: 'List webhooks, with their lag and last error',
    gives: WebhookPageDto,
  })
  list(@ValidQuery() query: PageQuery): Promise<Page<WebhookDto>> {
    return this.webhooks.list(query);
  }

  @Patch(':id')
  @Route({
    ...WRITE,
    operationId: 'changeWebhook',
    summary: "Change a webhook's URL",
    description:
      'It keeps its place and its secret, and starts again if it was disabled. Your key needs the scope `read` too, and counts as its maker from then on.',
    id: WEBHOOK_ID,
    gives: WebhookDto,
  })
  @ApiBody({
    type: ChangeWebhookDto,
    examples: { 'A new address': { value: { url: 'https://backend.example/v2/hooks' } } },
  })
  change(
    @CurrentCommand() request: CommandRequest<StaffCaller>,
    @IdParam() id: string,
    @ValidBody() dto: ChangeWebhookDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.webhooks.change(request, id, dto));
  }

  @Post(':id/secret')
  @Route({
    ...WRITE,
    operationId: 'rotateWebhookSecret',
    summary: "Replace a webhook's secret",
    description:
      'During the overlap each delivery has two signatures, so the receiver can change over at its own pace.',
    id: WEBHOOK_ID,
    gives: WebhookWithSecretDto,
  })
  @ApiBody({
    type: RotateSecretDto,
    required: false,
    examples: { 'With an hour of overlap': { value: { overlapSeconds: 3600 } } },
  })
  rotate(
    @CurrentCommand() request: CommandRequest<StaffCaller>,
    @IdParam() id: string,
    @ValidBody() dto: RotateSecretDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.webhooks.rotate(request, id, dto));
  }

  @Post(':id/rewind')
  @Route({
    ...WRITE,
    operationId: 'rewindWebhook',
    summary: 'Deliver again from an index, or retry now',
    description:
      'It also starts a disabled webhook again. A `from` past its `next` skips the entries between.',
    id: WEBHOOK_ID,
    gives: RewoundWebhookDto,
  })
  @ApiBody({
    type: RewindDto,
    required: false,
    examples: { 'Retry now': { value: {} }, 'From the start': { value: { from: 0 } } },
  })
  rewind(
    @CurrentCommand() request: CommandRequest<StaffCaller>,
    @IdParam() id: string,
    @ValidBody() dto: RewindDto,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.webhooks.rewind(request, id, dto));
  }

  @Delete(':id')
  @Route({
    ...WRITE,
    operationId: 'deleteWebhook',
    summary: 'Delete a webhook',
    id: WEBHOOK_ID,
    gives: WebhookDto,
  })
  delete(
    @CurrentCommand() request: CommandRequest<StaffCaller>,
    @IdParam() id: string,
    @DeleteOptions(ReasonDto) dto: ReasonDto | undefined,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return sendOutcome(reply, this.webhooks.delete(request, id, dto));
  }
}
