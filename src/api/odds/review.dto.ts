import { ApiSchema } from '@nestjs/swagger';
import { type Action, ACTIONS } from '../../core/engine/legality.js';
import { Choice, Fraction, Nested, Whole } from '../http/reply-fields.js';
import { AdviceDto } from './odds.dto.js';

@ApiSchema({ name: 'GradedDecision' })
export class GradedDecisionDto extends AdviceDto {
  @Whole("The `sequence` of the round's `action` event.") sequence!: number;
  @Whole('The seat that decided.') seat!: number;
  @Whole("The hand's id.") hand!: number;
  @Choice('What was done, by the player or by a timer.', ACTIONS, { enumName: 'Action' }) action!: Action;
  @Fraction('The chips that `action` gave up on average, against `best`.') cost!: number;
}

@ApiSchema({ name: 'Review' })
export class ReviewDto {
  @Nested("Every seat's decisions, in order.", GradedDecisionDto, { isArray: true })
  decisions!: GradedDecisionDto[];
  @Fraction('The sum of their costs, over all seats.') cost!: number;
}
