import { ApiSchema } from '@nestjs/swagger';
import { OPERATOR_ID } from '../../core/identity/caller.js';
import { type Scope, SCOPES } from '../../core/identity/scopes.js';
import { UUID_PATTERN } from '../../store/database/ids.js';
import { PageOf } from '../http/paging.js';
import { ReasonDto } from '../http/reason.dto.js';
import { Choice, Id, Nested, Text, Time, Whole } from '../http/reply-fields.js';
import { choice, listOf, lowerCase, matching, Needed, Optional, text, time } from '../http/request-fields.js';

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

export class RevokeKeyDto extends ReasonDto {
  @Optional(
    matching(
      new RegExp(`^(${OPERATOR_ID}|${UUID_PATTERN})$`),
      36,
      `a key's id, or ${OPERATOR_ID}`,
      lowerCase,
    ),
    'For a rotation: the key that takes over all that this one made, which then goes on working.',
  )
  successor?: string;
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
  @Text("A named key's name, or `Operator` or `Auditor`.") name!: string;
  @Choice('What it allows.', SCOPES, { isArray: true, enumName: 'Scope' }) scopes!: readonly Scope[];
  @Time('Null if it never expires.', { nullable }) expiresAt!: string | null;
}

@ApiSchema({ name: 'NewStaffKey' })
export class NewStaffKeyDto extends StaffKeyDto {
  @Text('Send it as `Authorization: Bearer …`. It is shown this once.') key!: string;
}

@ApiSchema({ name: 'KeyBelongings' })
export class BelongingsDto {
  @Whole('Staff keys, to any depth.') keys!: number;
  @Whole("Players' tokens, those from its launches included.") tokens!: number;
  @Whole('Launch codes that were not yet used.') launches!: number;
  @Whole('Webhooks.') webhooks!: number;
  @Whole('Wallets whose URL it chose. They are disabled, and keep their debts.') wallets!: number;
}

@ApiSchema({ name: 'RevokedKey' })
export class RevokedKeyDto extends StaffKeyDto {
  @Nested('What still worked, and ended with it.', BelongingsDto) ended!: BelongingsDto;
  @Nested('What went to its successor.', BelongingsDto) handedOver!: BelongingsDto;
}

@ApiSchema({ name: 'StaffKeyPage' })
export class StaffKeyPageDto extends PageOf(StaffKeyDto) {}
