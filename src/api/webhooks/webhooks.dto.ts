import { ApiSchema } from '@nestjs/swagger';
import { JOURNAL_TYPES } from '../../core/audit/journal-entry.js';
import { PageOf } from '../http/paging.js';
import { ReasonDto } from '../http/reason.dto.js';
import { Choice, Count, Flag, Id, Nested, Text, Time, Whole } from '../http/reply-fields.js';
import { choice, listOf, Needed, Optional } from '../http/request-fields.js';
import { JournalEntryDto, journalIndex } from '../journal/journal.dto.js';
import { ABOUT_SECRET, ABOUT_URL, url } from '../outbound/endpoint.dto.js';

const nullable = true;
const enumName = 'JournalType';

@ApiSchema({ name: 'ChangeWebhook' })
export class ChangeWebhookDto extends ReasonDto {
  @Needed(url, ABOUT_URL) url!: string;
}

@ApiSchema({ name: 'CreateWebhook' })
export class CreateWebhookDto extends ReasonDto {
  @Needed(url, ABOUT_URL) url!: string;
  @Optional(listOf(choice(JOURNAL_TYPES, { enumName }), 1, JOURNAL_TYPES.length), 'All three by default.')
  types?: string[];
  @Optional(journalIndex, "The first index to deliver. By default, the journal's end.") from?: number;
}

@ApiSchema({ name: 'Rewind' })
export class RewindDto extends ReasonDto {
  @Optional(
    journalIndex,
    'The next index to deliver. By default it goes on from `next`, and a later one skips entries.',
  )
  from?: number;
}

@ApiSchema({ name: 'Webhook' })
export class WebhookDto {
  @Id('The webhook.') id!: string;
  @Text('Where deliveries go.') url!: string;
  @Choice('The entries that it gets.', JOURNAL_TYPES, { isArray: true, enumName }) types!: string[];
  @Count('The next index to deliver.') next!: number;
  @Count('How many entries, of any type, it is behind the journal.') lag!: number;
  @Whole('Failed attempts since the last success.') failures!: number;
  @Time('The first of those that its endpoint failed.', { nullable }) failingSince!: string | null;
  @Text('Why the latest failed attempt failed.', { nullable }) lastError!: string | null;
  @Time('When it did.', { nullable }) lastErrorAt!: string | null;
  @Time('The latest success.', { nullable }) lastDeliveredAt!: string | null;
  @Time('When a 410, days of failure or a recovery stopped it. A rewind or a new URL starts it again.', {
    nullable,
  })
  disabledAt!: string | null;
  @Time('When it was made.') createdAt!: string;
}

@ApiSchema({ name: 'WebhookWithSecret' })
export class WebhookWithSecretDto extends WebhookDto {
  @Text(ABOUT_SECRET) secret!: string;
}

@ApiSchema({ name: 'SkippedEntries' })
class SkippedEntriesDto {
  @Count('The first index skipped.') from!: number;
  @Count('The first index not skipped.') to!: number;
}

@ApiSchema({ name: 'RewoundWebhook' })
export class RewoundWebhookDto extends WebhookDto {
  @Nested('What it had still to deliver, and now will not.', SkippedEntriesDto, { nullable })
  skipped!: SkippedEntriesDto | null;
}

@ApiSchema({ name: 'WebhookPage' })
export class WebhookPageDto extends PageOf(WebhookDto) {}

@ApiSchema({ name: 'Delivery' })
export class DeliveryDto {
  @Choice('Always the same.', ['journal.entries']) type!: string;
  @Time('When the latest of its entries happened. A retry has the same.') timestamp!: string;
  @Id('It changes only when history was lost.') journalId!: string;
  @Nested('Up to 50, in order, and fewer to keep the body under 100 KB.', JournalEntryDto, { isArray: true })
  data!: JournalEntryDto[];
  @Flag('True if its one entry, a sandbox round, was too large. The feed has its `data`.', {
    required: false,
  })
  dataOmitted?: boolean;
}
