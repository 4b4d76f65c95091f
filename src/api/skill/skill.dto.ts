import { ApiSchema } from '@nestjs/swagger';
import { type Action, ACTIONS } from '../../core/engine/legality.js';
import { Chips, Choice, Flag, Fraction, Nested, Text, Whole } from '../http/reply-fields.js';
import { flag, inQuery, Optional } from '../http/request-fields.js';
import { RoundsQuery } from '../rounds/search.dto.js';
import { type CommonMistake, MAX_COMMON_MISTAKES } from './common-mistakes.js';
import { MAX_ROUNDS } from './grader.js';

export class GradedRoundsQuery extends RoundsQuery {
  @Optional(
    inQuery(flag),
    `Only settled rounds whose review has a mistake, or only the others. The decisions are those of \`playerId\`, else a player's own, else every seat's. A round that you may not review is in neither list. A page looks at ${MAX_ROUNDS} rounds at most, and may then be short and still have a \`nextCursor\`.`,
  )
  mistake?: boolean;
}

@ApiSchema({ name: 'CommonMistake' })
class CommonMistakeDto implements CommonMistake {
  @Text(
    'Such as `hard 16`, `soft 18`, or `pair 10` where it could be split; aces are `pair 1`. For insurance it is `any` or `blackjack`, and for a switch both hands, as in `hard 15 and hard 16`.',
  )
  hand!: string;
  @Whole("The value of the dealer's first card: 1 for an ace, up to 10.") upcard!: number;
  @Text("Double Exposure: the dealer's total, such as `hard 16`.", { required: false }) dealerHand?: string;
  @Flag("Free Bet: present if the hand had none of the player's chips on it.", { required: false })
  freeHand?: true;
  @Choice('What was done.', ACTIONS, { enumName: 'Action' }) action!: Action;
  @Choice(
    'What was best, for the exact cards held and seen. It is the same as `action` only where too little was insured.',
    ACTIONS,
    { enumName: 'Action' },
  )
  best!: Action;
  @Whole('How often.') count!: number;
  @Fraction('The chips that these gave up on average, in all.') cost!: number;
}

@ApiSchema({ name: 'Skill' })
export class SkillDto {
  @Whole('Settled rounds in which the player bet, and that you may review. Every figure is of these alone.')
  rounds!: number;
  @Whole("Those of the player's own seats, a timer's included.") decisions!: number;
  @Whole('Decisions that cost more than a billionth of the bet.') mistakes!: number;
  @Fraction("The chips that the decisions gave up on average: the sum of their reviews' costs.")
  cost!: number;
  @Fraction(
    "What such play nets on average: the house edge on each initial bet and side bet, as a loss, less `cost`. The edges are a fresh shoe's, so it gives no credit for counting, and knows nothing of stacked cards.",
  )
  expectedNet!: number;
  @Chips('Payouts less stakes. What it differs by from `expectedNet` is luck, or counting.') net!: number;
  @Nested(`The ${MAX_COMMON_MISTAKES} most frequent at most, in that order.`, CommonMistakeDto, {
    isArray: true,
  })
  commonMistakes!: CommonMistakeDto[];
}
