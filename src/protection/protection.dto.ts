import { ApiSchema, IntersectionType } from '@nestjs/swagger';
import { ReasonDto } from '../http/reason.dto.js';
import { Chips, Nested, Time } from '../http/reply-fields.js';
import { choice, Needed, Optional, time, whole } from '../http/request-fields.js';
import {
  LIMIT_NAMES,
  type LimitSides,
  type PendingLimit,
  type PlayerLimits,
  type Restriction,
  RESTRICTION_TYPES,
} from '../play/standing.js';

const MAX_LIMIT = 1_000_000_000_000_000;
const loss = whole(0, MAX_LIMIT);

@ApiSchema({ name: 'CreateRestriction' })
export class CreateRestrictionDto extends ReasonDto {
  @Needed(choice(RESTRICTION_TYPES), 'A player may only exclude itself.') type!: Restriction['type'];
  @Optional(time, 'By default it has no end.') until?: Date;
}

/** A limit that is left out does not apply. */
@ApiSchema({ name: 'LimitValues' })
export class LimitValuesDto implements PlayerLimits {
  @Optional(whole(1, MAX_LIMIT), "The bets and side bets that open one round, over all the player's seats.")
  maxStake?: number;
  @Optional(loss, 'Stakes less payouts in the UTC day. An open stake counts as lost.') dailyLoss?: number;
  @Optional(loss, 'The same, in the week from Monday.') weeklyLoss?: number;
  @Optional(loss, 'The same, in the calendar month.') monthlyLoss?: number;
  @Optional(whole(1, 1000), 'Rounds under way at once.') maxOpenRounds?: number;
  @Optional(whole(0, 86_400), "The least time between two rounds' first bets.") minRoundSeconds?: number;
}

@ApiSchema({ name: 'SetLimits' })
export class SetLimitsDto extends IntersectionType(LimitValuesDto, ReasonDto) {}

@ApiSchema({ name: 'PendingLimit' })
class PendingLimitDto implements PendingLimit {
  @Chips('Null removes the limit.', { nullable: true }) value!: number | null;
  @Time('When it takes effect.') effectiveAt!: string;
}

@ApiSchema({ name: 'PendingLimits' })
class PendingLimitsDto {}
for (const name of LIMIT_NAMES)
  Nested(`A loosening of \`${name}\`.`, PendingLimitDto, { required: false })(
    PendingLimitsDto.prototype,
    name,
  );

@ApiSchema({ name: 'Limits' })
export class LimitsDto implements LimitSides {
  @Nested('Set by staff.', LimitValuesDto) staff!: PlayerLimits;
  @Nested("The player's own, as they hold now.", LimitValuesDto) own!: PlayerLimits;
  @Nested("The player's loosenings, which wait 24 hours.", PendingLimitsDto) pending!: LimitSides['pending'];
  @Nested('The stricter of the two sides.', LimitValuesDto) effective!: PlayerLimits;
}
