import { ApiProperty } from '@nestjs/swagger';
import { OPERATOR_ACTIONS } from '../commands/operator-log.js';
import { PageOf } from '../http/paging.js';
import { Choice, Id, Text, Time } from '../http/reply-fields.js';

export class OperatorLogEntryDto {
  @Id('The entry.') id!: string;
  @Choice('What the operator did.', OPERATOR_ACTIONS) action!: string;
  @Text('The id of the player, table or session, or `database`.') subjectId!: string;
  @ApiProperty({ description: 'What the request asked for.', type: 'object', additionalProperties: true })
  details!: unknown;
  @Time('When.') createdAt!: string;
}

export class OperatorLogPageDto extends PageOf(OperatorLogEntryDto) {}

export class HealthDto {
  @Choice('Anything else is a 503.', ['ok']) status!: 'ok';
}
