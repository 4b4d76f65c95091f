import { ApiSchema } from '@nestjs/swagger';
import { DAY_SECONDS } from '../../core/books/durations.js';
import type { SittingFigures } from '../../core/play/reality-check.js';
import type { LimitLeft } from '../../core/play/spending.js';
import {
  LIMIT_NAMES,
  type LimitName,
  type LimitsAsSet,
  LOSS_LIMITS,
  type PendingLimit,
  type PlayerLimits,
  type Restriction,
  RESTRICTION_TYPES,
} from '../../core/play/standing.js';
import { ReasonDto } from '../http/reason.dto.js';
import { Chips, Flag, Nested, Time, Whole } from '../http/reply-fields.js';
import { choice, type Kind, Needed, Optional, orNull, time, whole } from '../http/request-fields.js';

const MAX_LIMIT = 1_000_000_000_000_000;
const loss = whole(0, MAX_LIMIT);

@ApiSchema({ name: 'CreateRestriction' })
export class CreateRestrictionDto extends ReasonDto {
  @Needed(choice(RESTRICTION_TYPES), 'A player may only exclude itself.') type!: Restriction['type'];
  @Optional(time, 'By default it has no end.') until?: Date;
}

const LIMITS: Record<LimitName, [Kind, string]> = {
  maxStake: [whole(1, MAX_LIMIT), "The bets and side bets that open one round, over all the player's seats."],
  dailyLoss: [loss, 'Stakes less payouts in the UTC day. An open stake counts as lost.'],
  weeklyLoss: [loss, 'The same, in the week from Monday.'],
  monthlyLoss: [loss, 'The same, in the calendar month.'],
  maxOpenRounds: [whole(1, 1000), 'Rounds under way at once.'],
  minRoundSeconds: [whole(0, DAY_SECONDS), "The least time between two rounds' first bets."],
  realityCheckMinutes: [whole(1, 1440), 'Minutes of play after which a new round waits for a reality check.'],
};

/** A limit that is left out does not apply. */
@ApiSchema({ name: 'LimitValues' })
class LimitValuesDto {}

@ApiSchema({ name: 'SetLimits' })
export class SetLimitsDto extends ReasonDto {}

for (const name of LIMIT_NAMES) {
  const [kind, description] = LIMITS[name];
  Optional(kind, description)(LimitValuesDto.prototype, name);
  Optional(orNull(kind), `${description} Null removes it.`)(SetLimitsDto.prototype, name);
}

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
export class LimitsDto implements LimitsAsSet {
  @Nested('Set by staff.', LimitValuesDto) staff!: PlayerLimits;
  @Nested("The player's own, as they hold now.", LimitValuesDto) own!: PlayerLimits;
  @Nested("The player's loosenings, which wait 24 hours.", PendingLimitsDto) pending!: LimitsAsSet['pending'];
  @Nested('The stricter of the two sides.', LimitValuesDto) effective!: PlayerLimits;
}

@ApiSchema({ name: 'LimitLeft' })
class LimitLeftDto implements LimitLeft {
  @Chips('What can still be staked. Open stakes count as lost, and winnings add to it.') remaining!: number;
  @Time('When the period ends.') resetsAt!: string;
}

@ApiSchema({ name: 'LimitsLeft' })
export class LimitsLeftDto {}
for (const name of LOSS_LIMITS)
  Nested(`Only if \`${name}\` is set.`, LimitLeftDto, { required: false })(LimitsLeftDto.prototype, name);

@ApiSchema({ name: 'RealityCheck' })
export class RealityCheckDto implements SittingFigures {
  @Flag('Whether a check was due. If not, nothing was changed or logged.') wasDue!: boolean;
  @Whole(
    "Whole minutes since the sitting's first bet. All three figures are 0 if no sitting is being counted.",
  )
  minutes!: number;
  @Chips("All the sitting's stakes.") wagered!: number;
  @Chips("The sitting's payouts less its stakes. An open stake counts as lost.") net!: number;
}
