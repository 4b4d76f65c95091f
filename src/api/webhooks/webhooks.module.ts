import { Module } from '@nestjs/common';
import { JournalModule } from '../journal/journal.module.js';
import { OutboundModule } from '../outbound/outbound.module.js';
import { DeliveriesStore } from './deliveries.store.js';
import { Disabler } from './disabler.js';
import { Dispatcher } from './dispatcher.js';
import { Sender } from './sender.js';
import { WebhooksController } from './webhooks.controller.js';
import { WebhooksService } from './webhooks.service.js';
import { WebhooksStore } from './webhooks.store.js';

@Module({
  imports: [JournalModule, OutboundModule],
  controllers: [WebhooksController],
  providers: [DeliveriesStore, Disabler, Dispatcher, Sender, WebhooksService, WebhooksStore],
})
export class WebhooksModule {}
