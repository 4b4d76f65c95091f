import { ApiSchema, IntersectionType } from '@nestjs/swagger';
import {
  type Check,
  CHECK_NAMES,
  type CheckName,
  type Verification,
  VERIFICATION_STATUSES,
  type VerificationStatus,
} from '../../core/audit/verify-round.js';
import { type Outcome, OUTCOMES } from '../../core/engine/hand.js';
import { type Action, ACTIONS } from '../../core/engine/legality.js';
import { CURRENT } from '../../core/play/current.js';
import { CurrencyAndBrandQuery } from '../currencies/currencies.dto.js';
import { FormatQuery } from '../http/exporter.js';
import { PageOf, PageQuery } from '../http/paging.js';
import { PeriodQuery } from '../http/period.js';
import { Choice, Flag, Nested, Text } from '../http/reply-fields.js';
import {
  choice,
  flag,
  inQuery,
  type Kind,
  lowerCase,
  matching,
  Optional,
  time,
  uuid,
  whole,
} from '../http/request-fields.js';
import { playerIdOrMe } from '../players/players.dto.js';
import { tableSlug } from '../tables/tables.dto.js';
import { RoundDto } from './record.dto.js';

const sessionIdOrCurrent: Kind = {
  ...uuid,
  schema: { type: 'string', maxLength: 36 },
  expected: `a UUID, or ${CURRENT}`,
  accepts: (value) => value === CURRENT || uuid.accepts(value),
};

export class RoundFilterQuery extends IntersectionType(PeriodQuery, CurrencyAndBrandQuery) {
  @Optional(time, 'Only rounds that were not settled before this time, which includes any that never were.')
  underWayFrom?: Date;
  @Optional(
    time,
    'Only rounds that began before this time. With `underWayFrom`: those under way in a period.',
  )
  underWayTo?: Date;
  @Optional(
    playerIdOrMe,
    "Only rounds in which this player bet. `outcome`, `action`, `split` and `minStake` look at its seats, else at a player's own, else at all.",
  )
  playerId?: string;
  @Optional(sessionIdOrCurrent, "Only this session's rounds. A player may send `current`.")
  sessionId?: string;
  @Optional(tableSlug, "Only this table's rounds.") tableId?: string;
  @Optional(uuid, "Only this tournament's rounds. A filter by `sandbox` or `currency` has none of them.")
  tournamentId?: string;
  @Optional(choice(OUTCOMES), 'Only rounds with a hand that ended so.')
  outcome?: Outcome;
  @Optional(choice(ACTIONS), 'Only settled rounds in which a seat took this action.')
  action?: Action;
  @Optional(inQuery(flag), 'Only sandbox rounds, or only live ones, of any currency.')
  sandbox?: boolean;
  @Optional(
    matching(/^[0-9a-f]{64}$/, 64, '64 hexadecimal digits', lowerCase),
    'Only the round with this `hash`.',
  )
  hash?: string;
  @Optional(inQuery(flag), 'Only settled rounds in which a seat split, or only the others.') split?: boolean;
  @Optional(
    inQuery(whole(0, Number.MAX_SAFE_INTEGER)),
    'Only settled rounds whose stakes came to this or more.',
  )
  minStake?: number;
}

export class RoundsQuery extends IntersectionType(RoundFilterQuery, PageQuery) {
  @Optional(inQuery(flag), 'Only settled rounds, or only those under way.') settled?: boolean;
}
export class RoundsExportQuery extends IntersectionType(RoundFilterQuery, FormatQuery) {}

@ApiSchema({ name: 'RoundPage' })
export class RoundPageDto extends PageOf(RoundDto) {}

@ApiSchema({ name: 'Check' })
class CheckDto implements Check {
  @Choice('What was checked.', CHECK_NAMES) name!: CheckName;
  @Flag('Whether it holds.') ok!: boolean;
  @Text('On a failure, what was expected and what was found.') detail!: string;
}

@ApiSchema({ name: 'Verification' })
export class VerificationDto implements Verification {
  @Choice('`pending` until the round is settled and its seed is out.', VERIFICATION_STATUSES)
  status!: VerificationStatus;
  @Flag('Without a client seed, the house could have picked the shoe.') clientSeeded!: boolean;
  @Nested('The checks that could be made.', CheckDto, { isArray: true }) checks!: Check[];
}
