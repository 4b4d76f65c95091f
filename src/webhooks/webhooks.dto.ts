import { ApiSchema } from '@nestjs/swagger';
import { JOURNAL_TYPES } from '../audit/journal-entry.js';
import { PageOf } from '../http/paging.js';
import { ReasonDto } from '../http/reason.dto.js';
import { Choice, Count, Id, Nested, Text, Time, Whole } from '../http/reply-fields.js';
import { choice, type Kind, listOf, Needed, Optional, whole } from '../http/request-fields.js';
import { JournalEntryDto, journalIndex } from '../journal/journal.dto.js';

const nullable = true;
const enumName = 'JournalType';
const MAX_URL_LENGTH = 2000;
const DAY_SECONDS = 86_400;

const url: Kind = {
  schema: { type: 'string', format: 'uri', maxLength: MAX_URL_LENGTH },
  expected: `a URL of at most ${MAX_URL_LENGTH} characters, such as https://example.com/hooks`,
  normalise: (value) => (typeof value === 'string' && URL.canParse(value) ? new URL(value).href : value),
  accepts: (value) => typeof value === 'string' && value.length <= MAX_URL_LENGTH && URL.canParse(value),
};

@ApiSchema({ name: 'CreateWebhook' })
export class CreateWebhookDto extends ReasonDto {
  @Needed(url, 'A public https address, unless its host is in `WEBHOOK_ALLOWED_HOSTS`.') url!: string;
  @Optional(listOf(choice(JOURNAL_TYPES, { enumName }), 1, JOURNAL_TYPES.length), 'All three by default.')
  types?: string[];
  @Optional(journalIndex, "The first index to deliver. By default, the journal's end.") from?: number;
}

@ApiSchema({ name: 'RotateSecret' })
export class RotateSecretDto extends ReasonDto {
  @Optional(whole(0, 30 * DAY_SECONDS), 'How long the old secret signs too.', { default: DAY_SECONDS })
  overlapSeconds: number = DAY_SECONDS;
}

@ApiSchema({ name: 'Rewind' })
export class RewindDto extends ReasonDto {
  @Optional(journalIndex, 'The next index to deliver. By default it goes on from where it is.') from?: number;
}

@ApiSchema({ name: 'Webhook' })
export class WebhookDto {
  @Id('The webhook.') id!: string;
  @Text('Where deliveries go.') url!: string;
  @Choice('The entries that it gets.', JOURNAL_TYPES, { isArray: true, enumName }) types!: string[];
  @Count('The next index to deliver.') next!: number;
  @Count('How many entries, of any type, it is behind the journal.') lag!: number;
  @Whole('Failed attempts since the last success.') failures!: number;
  @Text('Why the latest failed attempt failed.', { nullable }) lastError!: string | null;
  @Time('When it did.', { nullable }) lastErrorAt!: string | null;
  @Time('The latest success.', { nullable }) lastDeliveredAt!: string | null;
  @Time('When it answered 410. A rewind starts it again.', { nullable }) disabledAt!: string | null;
  @Time('When it was made.') createdAt!: string;
}

@ApiSchema({ name: 'WebhookWithSecret' })
export class WebhookWithSecretDto extends WebhookDto {
  @Text('It checks the signatures, as Standard Webhooks says. It is shown this once.') secret!: string;
}

@ApiSchema({ name: 'WebhookPage' })
export class WebhookPageDto extends PageOf(WebhookDto) {}

@ApiSchema({ name: 'Delivery' })
export class DeliveryDto {
  @Choice('Always the same.', ['journal.entries']) type!: string;
  @Time('When this attempt was made.') timestamp!: string;
  @Id('It changes only when history was lost.') journalId!: string;
  @Nested('Up to 50, oldest first.', JournalEntryDto, { isArray: true }) data!: JournalEntryDto[];
}
