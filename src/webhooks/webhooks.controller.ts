import { Controller, Delete, Get, Post } from '@nestjs/common';
import { ApiBody, ApiExtraModels, ApiTags } from '@nestjs/swagger';
import type { StaffCaller } from '../commands/caller.js';
import type { CommandRequest } from '../commands/idempotency.js';
import { CurrentCommand } from '../http/call.js';
import { type Page, PageQuery } from '../http/paging.js';
import { ReasonDto } from '../http/reason.dto.js';
import { Route, staffWith } from '../http/route.js';
import { DeleteOptions, IdParam, ValidBody, ValidQuery } from '../http/validation.js';
import {
  CreateWebhookDto,
  DeliveryDto,
  RewindDto,
  RotateSecretDto,
  WebhookDto,
  WebhookPageDto,
  WebhookWithSecretDto,
} from './webhooks.dto.js';
import { WebhooksService } from './webhooks.service.js';

const ACCESS = staffWith('webhooks');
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
    ...ACCESS,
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
  ): Promise<WebhookWithSecretDto> {
    return this.webhooks.create(request, dto);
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

  @Post(':id/secret')
  @Route({
    ...ACCESS,
    operationId: 'rotateWebhookSecret',
    summary: "Replace a webhook's secret",
    description:
      'During the overlap each delivery has two signatures, so the receiver can change over at its own pace.',
    id: WEBHOOK_ID,
    gives: WebhookWithSecretDto,
  })
  @ApiBody({ type: RotateSecretDto, required: false })
  rotate(
    @CurrentCommand() request: CommandRequest<StaffCaller>,
    @IdParam() id: string,
    @ValidBody() dto: RotateSecretDto,
  ): Promise<WebhookWithSecretDto> {
    return this.webhooks.rotate(request, id, dto);
  }

  @Post(':id/rewind')
  @Route({
    ...ACCESS,
    operationId: 'rewindWebhook',
    summary: 'Deliver again from an index, or retry now',
    description: 'It also starts a disabled webhook again.',
    id: WEBHOOK_ID,
    gives: WebhookDto,
  })
  @ApiBody({ type: RewindDto, required: false })
  rewind(
    @CurrentCommand() request: CommandRequest<StaffCaller>,
    @IdParam() id: string,
    @ValidBody() dto: RewindDto,
  ): Promise<WebhookDto> {
    return this.webhooks.rewind(request, id, dto);
  }

  @Delete(':id')
  @Route({
    ...ACCESS,
    operationId: 'deleteWebhook',
    summary: 'Delete a webhook',
    id: WEBHOOK_ID,
    gives: WebhookDto,
  })
  delete(
    @CurrentCommand() request: CommandRequest<StaffCaller>,
    @IdParam() id: string,
    @DeleteOptions(ReasonDto) dto: ReasonDto | undefined,
  ): Promise<WebhookDto> {
    return this.webhooks.delete(request, id, dto);
  }
}
