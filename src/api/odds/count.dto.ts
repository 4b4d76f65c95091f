import { ApiSchema } from '@nestjs/swagger';
import type { CountAnalysis } from '../../core/analysis/counting/count-analysis.js';
import type { Index } from '../../core/analysis/counting/indices.js';
import { LARGEST_TAG, SYSTEM_NAMES, type Tags } from '../../core/analysis/counting/systems.js';
import { type Action, ACTIONS } from '../../core/engine/legality.js';
import { Choice, Fraction, Nested, Text, Whole } from '../http/reply-fields.js';
import { type Kind, Optional } from '../http/request-fields.js';
import { RulesQuestionDto } from './odds.dto.js';

/** Its shape alone: `tagsOf` says what is wrong with a name or a list. */
const system: Kind = {
  schema: {
    oneOf: [
      { type: 'string', enum: SYSTEM_NAMES },
      {
        type: 'array',
        items: { type: 'number', minimum: -LARGEST_TAG, maximum: LARGEST_TAG },
        minItems: 10,
        maxItems: 10,
      },
    ],
  },
  expected: "a system's name, or a list of ten tags",
  accepts: (value) => typeof value === 'string' || Array.isArray(value),
};

@ApiSchema({ name: 'CountQuestion' })
export class CountQuestionDto extends RulesQuestionDto {
  @Optional(system, 'A name, or ten tags by card value, ace first. `hi-lo` by default.')
  system?: string | number[];
}

@ApiSchema({ name: 'Index' })
export class IndexDto implements Index {
  @Text('Such as `hard 16`, `soft 18` or `pair 10`. Aces are `pair 1`.') hand!: string;
  @Whole('1 to 10. Null where the dealer shows both cards.', { nullable: true }) upcard!: number | null;
  @Text('Where the dealer shows both cards, their total, such as `hard 13`.', { required: false })
  dealer?: string;
  @Text('What else must hold, such as `if it may not surrender`. For people.', { required: false })
  when?: string;
  @Whole("The true count, with the hand's cards and the upcard counted.") from!: number;
  @Choice('The best play from that count up.', ACTIONS, { enumName: 'Action' }) play!: Action;
  @Choice('The best play below it.', ACTIONS, { enumName: 'Action' }) otherwise!: Action;
  @Fraction("About what it adds to a flat bettor's return, as a fraction of the bet.") gain!: number;
}

@ApiSchema({ name: 'CountAnalysis' })
export class CountAnalysisDto implements CountAnalysis {
  @Fraction("The system's tags, ace first.", { isArray: true }) tags!: Tags;
  @Fraction(
    "Ace first: what the player's return gains, as a fraction of the bet, when one such card leaves a fresh shoe.",
    { isArray: true },
  )
  effectsOfRemoval!: number[];
  @Fraction('Of the tags with those effects, over the cards of a deck.') bettingCorrelation!: number;
  @Fraction("Of the tags with the cards' effects on insurance.") insuranceCorrelation!: number;
  @Whole('The least true count at which insurance gains. Null if none does, or the rules offer none.', {
    nullable: true,
  })
  insuranceFrom!: number | null;
  @Nested('Every change of play between true counts of -10 and 10, the most valuable first.', IndexDto, {
    isArray: true,
  })
  indices!: IndexDto[];
}
