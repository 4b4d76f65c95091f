import { ApiSchema } from '@nestjs/swagger';
import { type Outcome, OUTCOMES } from '../../core/engine/hand.js';
import { Currency } from '../currencies/currencies.dto.js';
import { Chips, Nested, Whole } from '../http/reply-fields.js';

@ApiSchema({ name: 'OutcomeCounts' })
class OutcomeCountsDto {}
for (const outcome of OUTCOMES)
  Whole(`Hands that ended as \`${outcome}\`.`)(OutcomeCountsDto.prototype, outcome);

@ApiSchema({ name: 'Statistics' })
export class StatisticsDto {
  @Whole('Settled rounds in which the player bet, stacked ones too.') rounds!: number;
  @Whole('Its hands in those.') hands!: number;
  @Chips('Every stake.') wagered!: number;
  @Chips('Every payout, stakes included.') paid!: number;
  @Chips('`paid` less `wagered`.') net!: number;
  @Currency() currency!: string | null;
  @Nested('How the hands ended.', OutcomeCountsDto) outcomes!: Record<Outcome, number>;
}
