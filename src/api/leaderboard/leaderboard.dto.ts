import { ApiSchema } from '@nestjs/swagger';
import { brandId, currencyFilter } from '../currencies/currencies.dto.js';
import { PeriodQuery } from '../http/period.js';
import { playerName } from '../http/player-name.js';
import { Count, Id, Nested, Text, Whole } from '../http/reply-fields.js';
import { choice, flag, inQuery, Optional, whole } from '../http/request-fields.js';
import { tableSlug } from '../tables/tables.dto.js';

const MEASURES = ['net', 'wagered', 'rounds', 'balance'] as const;
const DEFAULT_LIMIT = 50;

export type Measure = (typeof MEASURES)[number];

export class LeaderboardQuery extends PeriodQuery {
  @Optional(
    choice(MEASURES),
    'Payouts less stakes, stakes, settled rounds, or the balance now. `balance` takes no period or table.',
    { default: 'net' },
  )
  by: Measure = 'net';

  @Optional(inQuery(flag), 'Play chips instead of live ones.', { default: false }) sandbox: boolean = false;

  @Optional(currencyFilter, "This currency, or `NONE` for plain chips. By default the table's, else `NONE`.")
  currency?: string;

  @Optional(brandId, 'Only players of this brand.') brand?: string;
  @Optional(tableSlug, 'Only rounds at this table.') tableId?: string;

  @Optional(inQuery(whole(1, 200)), 'How many rows at most.', { default: DEFAULT_LIMIT })
  limit: number = DEFAULT_LIMIT;

  @Optional(playerName, "Adds this player's row as `player`. An id, or `external:<externalId>`.")
  playerId?: string;
}

@ApiSchema({ name: 'LeaderboardRow' })
export class LeaderboardRowDto {
  @Whole('One more than the number of players with a greater `value`.') rank!: number;
  @Id('The player.') playerId!: string;
  @Text('Its name now.') name!: string;
  @Text('Its id in your own system.', { nullable: true }) externalId!: string | null;
  @Count('What `by` asks for. It is exact, and may be too large for a JavaScript number.') value!: bigint;
}

@ApiSchema({ name: 'Leaderboard' })
export class LeaderboardDto {
  @Nested('Greatest first. Equal values are in order of `playerId`.', LeaderboardRowDto, { isArray: true })
  data!: LeaderboardRowDto[];

  @Nested('Only with `playerId`: its row, even beyond `limit`. Null if it has none.', LeaderboardRowDto, {
    required: false,
    nullable: true,
  })
  player?: LeaderboardRowDto | null;
}
