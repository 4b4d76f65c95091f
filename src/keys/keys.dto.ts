import { ApiSchema } from '@nestjs/swagger';
import { type Scope, SCOPES } from '../commands/caller.js';
import { PageOf } from '../http/paging.js';
import { ReasonDto } from '../http/reason.dto.js';
import { Choice, Id, Text, Time } from '../http/reply-fields.js';
import { choice, listOf, Needed, Optional, text, time } from '../http/request-fields.js';

const nullable = true;

@ApiSchema({ name: 'CreateKey' })
export class CreateKeyDto extends ReasonDto {
  @Needed(text(100), 'Who or what will use it. The operator log shows this.') name!: string;
  @Needed(
    listOf(choice(SCOPES, { enumName: 'Scope' }), 1, SCOPES.length),
    'Only scopes that your own key has.',
  )
  scopes!: Scope[];
  @Optional(time, 'No later than your own key expires, which is the default.') expiresAt?: Date;
}

@ApiSchema({ name: 'StaffKey' })
export class StaffKeyDto {
  @Id('The key.') id!: string;
  @Text('Who or what uses it.') name!: string;
  @Choice('What it allows.', SCOPES, { isArray: true, enumName: 'Scope' }) scopes!: string[];
  @Time('When it was made.') createdAt!: string;
  @Time('Null if it never expires.', { nullable }) expiresAt!: string | null;
  @Time('When it was revoked.', { nullable }) revokedAt!: string | null;
  @Time('To within a minute.', { nullable }) lastUsedAt!: string | null;
}

@ApiSchema({ name: 'CurrentKey' })
export class CurrentKeyDto {
  @Text("A named key's id, or `operator` or `auditor`.") id!: string;
  @Choice('What it allows.', SCOPES, { isArray: true, enumName: 'Scope' }) scopes!: readonly Scope[];
  @Time('Null if it never expires.', { nullable }) expiresAt!: string | null;
}

@ApiSchema({ name: 'NewStaffKey' })
export class NewStaffKeyDto extends StaffKeyDto {
  @Text('Send it as `Authorization: Bearer …`. It is shown this once.') key!: string;
}

@ApiSchema({ name: 'StaffKeyPage' })
export class StaffKeyPageDto extends PageOf(StaffKeyDto) {}
