import { ApiProperty, ApiSchema, IntersectionType } from '@nestjs/swagger';
import { OPERATOR_ACTIONS } from '../../store/writes/operator-log.js';
import { Currency, CurrencyAndBrandQuery } from '../currencies/currencies.dto.js';
import { FormatQuery } from '../http/exporter.js';
import { PageOf, PageQuery } from '../http/paging.js';
import { PeriodQuery } from '../http/period.js';
import { Choice, Id, Nested, Text, Time } from '../http/reply-fields.js';
import {
  choice,
  type Kind,
  listOf,
  lowerCase,
  matching,
  Needed,
  Optional,
  text,
} from '../http/request-fields.js';

const nullable = true;
const anyId = matching(/^[a-z0-9_-]+$/, 64, 'an id', lowerCase);
const Values = (description: string, options = {}): PropertyDecorator =>
  ApiProperty({ description, type: 'object', additionalProperties: true, ...options });

export class OperatorLogFilter extends IntersectionType(PeriodQuery, CurrencyAndBrandQuery) {
  @Optional(anyId, 'Only entries about this player, table, currency, session or key.') subjectId?: string;
  @Optional(choice(OPERATOR_ACTIONS), 'Only entries of this kind.') action?: string;
  @Optional(anyId, 'Only what this key or player did. `operator` is `OPERATOR_KEY`.') actorId?: string;
  @Optional(text(100), 'Only what the staff keys did whose name holds this, whatever its case and accents.')
  actorName?: string;
}

export class OperatorLogQuery extends IntersectionType(OperatorLogFilter, PageQuery) {}
export class OperatorLogExportQuery extends IntersectionType(OperatorLogFilter, FormatQuery) {}

@ApiSchema({ name: 'Actor' })
class ActorDto {
  @Text("A staff key's id, a player's id, `operator`, or `service` for what the service did by itself.")
  id!: string;
  @Text("The key's or the player's.") name!: string;
}

@ApiSchema({ name: 'OperatorLogEntry' })
export class OperatorLogEntryDto {
  @Id('The entry.') id!: string;
  @Choice('What was done.', OPERATOR_ACTIONS) action!: string;
  @Text('The id of the player, table, currency, session, key or webhook, or `database`.') subjectId!: string;
  @Values('What the request asked for.') details!: unknown;
  @Time('When.') createdAt!: string;
  @Time('It binds every bet with a later time. Not in entries of 0.2.0 and older.', { required: false })
  committedAt?: string;
  @Nested('Who did it. Null in entries of release 0.1.0.', ActorDto, { nullable }) actor!: ActorDto | null;
  @Text('Why, if the request said.', { nullable }) reason!: string | null;
  @Id("As in the service's log.", { nullable }) requestId!: string | null;
  @Values('The values that changed, as they were.', { nullable }) before!: unknown;
  @Values('The same, as they became.', { nullable }) after!: unknown;
}

@ApiSchema({ name: 'OperatorLogPage' })
export class OperatorLogPageDto extends PageOf(OperatorLogEntryDto) {}

const idList = listOf(anyId, 1, 100);
/** A parameter that is given once arrives bare. */
const repeatedId: Kind = { ...idList, normalise: (value) => idList.normalise?.([value ?? []].flat()) };

export class SubjectsQuery {
  @Needed(repeatedId, 'Repeat it for each subject.') id!: string[];
}

@ApiSchema({ name: 'LogSubject' })
export class SubjectDto {
  @Text('As it was asked for.') id!: string;
  @Text(
    "Its name now. A session has its table's, and a webhook its origin. Null for an erased player, or if it has none.",
    { nullable },
  )
  name!: string | null;
  @Currency() currency!: string | null;
}

@ApiSchema({ name: 'LogSubjects' })
export class SubjectsDto {
  @Nested('One for each id.', SubjectDto, { isArray: true }) data!: SubjectDto[];
}
