import { ApiExtraModels, ApiProperty, ApiSchema, getSchemaPath } from '@nestjs/swagger';
import { JOURNAL_TYPES } from '../../core/audit/journal-entry.js';
import { Brand, Currency } from '../currencies/currencies.dto.js';
import { Choice, Count, Flag, Hex256, Id, Nested, Text, Time } from '../http/reply-fields.js';
import { inQuery, Optional, whole } from '../http/request-fields.js';
import { LedgerEntryDto } from '../ledger/ledger.dto.js';
import { OperatorLogEntryDto } from '../operator-log/operator-log.dto.js';
import { ExportedRoundDto } from '../rounds/record.dto.js';

export const journalIndex = whole(0, 1e15);
const DEFAULT_LIMIT = 100;
const ABOUT_SALT = "Random, in hex. The entry's hash is made from this text and then the rest.";

class FromQuery {
  @Optional(inQuery(journalIndex), 'The first index wanted.', { default: 0 }) from: number = 0;
}

export class FeedQuery extends FromQuery {
  @Optional(inQuery(whole(1, 500)), 'How many entries at most.', { default: DEFAULT_LIMIT })
  limit: number = DEFAULT_LIMIT;

  @Optional(inQuery(whole(0, 25)), 'Seconds to hold the reply while it would be empty.', { default: 0 })
  wait: number = 0;
}

export class JournalExportQuery extends FromQuery {
  @Optional(inQuery(journalIndex), 'The first index not wanted.') to?: number;
}

@ApiSchema({ name: 'JournalTransfer' })
class JournalTransferDto extends LedgerEntryDto {
  @Text(ABOUT_SALT) salt!: string;
}

@ApiSchema({ name: 'JournalAction' })
class JournalActionDto extends OperatorLogEntryDto {
  @Text(ABOUT_SALT) salt!: string;
}

const DATA_TYPES = [ExportedRoundDto, JournalTransferDto, JournalActionDto];

@ApiExtraModels(...DATA_TYPES)
@ApiSchema({ name: 'JournalEntry' })
export class JournalEntryDto {
  @Count('Counts from 0, without gaps.') index!: number;
  @Choice(
    'A settled round; a grant, deposit, withdrawal, adjustment, fee, prize or refund; or an entry of the operator log.',
    JOURNAL_TYPES,
    {
      enumName: 'JournalType',
    },
  )
  type!: string;
  @Time('When it happened. Times need not rise with the index.') at!: string;
  @Hex256('What the signed tree holds of it.') hash!: string;
  @ApiProperty({
    description: 'As the history has it now. Null if the row has gone or is damaged.',
    oneOf: [...DATA_TYPES.map((type) => ({ $ref: getSchemaPath(type) })), { type: 'null' }],
  })
  data!: unknown;
  @Flag(
    'True for play chips, false for live ones, and null where no chips are concerned. It is outside the hash.',
    { nullable: true },
  )
  sandbox!: boolean | null;
  @Currency() currency!: string | null;
  @Brand() brand!: string | null;
}

@ApiSchema({ name: 'Feed' })
export class FeedDto {
  @Id('It changes only when history was lost. Indexes are then used again.') journalId!: string;
  @Nested('Oldest first.', JournalEntryDto, { isArray: true }) data!: JournalEntryDto[];
  @Count('The `from` to send next.') next!: number;
}

@ApiSchema({ name: 'JournalKey' })
export class JournalKeyDto {
  @Text("The key's name, and the first line of each checkpoint.") origin!: string;
  @Text('The public key, in the form of C2SP signed-note.') verifierKey!: string;
}
