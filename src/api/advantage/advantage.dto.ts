import { ApiSchema, IntersectionType } from '@nestjs/swagger';
import {
  type Advantage,
  BANDS_A_SIDE,
  BANDS_IN_A_WHOLE,
  type CountBand,
  FARTHEST_COUNT,
  LEAST_CORRELATION,
  LEAST_SCORE,
  LEAST_SHOE_GAIN,
  type WorthBand,
} from '../../core/analysis/counting/advantage.js';
import { Currency, CurrencyAndBrandQuery } from '../currencies/currencies.dto.js';
import { PeriodQuery } from '../http/period.js';
import { Flag, Fraction, Id, Nested, Text, Whole } from '../http/reply-fields.js';
import { flag, inQuery, Optional } from '../http/request-fields.js';
import { tableSlug } from '../tables/tables.dto.js';

export const MAX_ROWS = 1000;
export const MAX_PLAYERS = 50_000;

const isArray = true;

export class AdvantageQuery extends IntersectionType(PeriodQuery, CurrencyAndBrandQuery) {
  @Optional(tableSlug, 'Only this table.') tableId?: string;
  @Optional(inQuery(flag), 'Only sandbox players, or only live ones, of any currency. Both by default.')
  sandbox?: boolean;
}

@ApiSchema({ name: 'WorthBand' })
class WorthBandDto implements WorthBand {
  @Fraction(
    `Where the band begins. It is ${1 / BANDS_IN_A_WHOLE} wide, and those that end at ±${BANDS_A_SIDE / BANDS_IN_A_WHOLE} take in all beyond.`,
  )
  worth!: number;
  @Whole('Rounds that it bet on from such a shoe.') rounds!: number;
  @Fraction('Its mean bet in them, in chips.') meanBet!: number;
}

@ApiSchema({ name: 'CountBand' })
class CountBandDto implements CountBand {
  @Whole(`Hi-Lo's before the deal, rounded down. ±${FARTHEST_COUNT} take in all beyond.`) trueCount!: number;
  @Whole('Rounds that it bet on at that count.') rounds!: number;
  @Fraction('Its mean bet in them, in chips.') meanBet!: number;
}

@ApiSchema({ name: 'PlayerAdvantage' })
export class PlayerAdvantageDto implements Advantage {
  @Id('The player.') playerId!: string;
  @Text('Its name now. Empty once the player is erased.') name!: string;
  @Flag('Whether its chips are play chips.') sandbox!: boolean;
  @Currency() currency!: string | null;
  @Whole('Settled rounds that it bet on, however many seats it had.') rounds!: number;
  @Fraction(
    "Of its bets with the shoe's worth before each round, from −1 to 1. It is the mean, by rounds, over the tables at which both varied, and 0 if there is none.",
  )
  betCorrelation!: number;
  @Fraction(
    'How far its bets follow the worth, in standard deviations of bets that ignore the cards. It is the larger of two tests, of their levels and of their changes within a shoe. Both allow for streaks.',
  )
  betScore!: number;
  @Fraction(
    "The mean worth of the rounds that it played, less a fresh shoe's. Sitting out bad shoes raises it.",
  )
  shoeGain!: number;
  @Fraction('`shoeGain` in standard deviations of a player who comes and goes whatever the cards.')
  shoeScore!: number;
  @Fraction(
    "The sum of each bet times the shoe's worth, in chips. It leaves out mistakes, side bets, and what playing by the count gains.",
  )
  expectedNet!: number;
  @Flag(
    `Whether \`betCorrelation\` is at least ${LEAST_CORRELATION} with a \`betScore\` of at least ${LEAST_SCORE}, or \`shoeGain\` at least ${LEAST_SHOE_GAIN} with such a \`shoeScore\`. It restricts nobody.`,
  )
  flagged!: boolean;
  @Nested('Its bets by the worth of the shoe, the worst first. Empty bands are left out.', WorthBandDto, {
    isArray,
  })
  byWorth!: WorthBandDto[];
  @Nested('The same bets by the true count, the lowest first. No flag rests on it.', CountBandDto, {
    isArray,
  })
  byTrueCount!: CountBandDto[];
}

@ApiSchema({ name: 'AdvantageReport' })
export class AdvantageReportDto {
  @Nested(
    `At most ${MAX_ROWS} players: the flagged first, and then by their higher score.`,
    PlayerAdvantageDto,
    { isArray },
  )
  data!: PlayerAdvantageDto[];
  @Whole('How many were judged, with or without a row.') players!: number;
  @Whole('Rounds left out because they, or earlier ones of their shoe, cannot be read.')
  damagedRounds!: number;
}
