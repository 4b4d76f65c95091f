import { ApiProperty, ApiSchema, getSchemaPath } from '@nestjs/swagger';
import type { Advice } from '../../core/analysis/advice.js';
import {
  type Chart,
  CHART_CODES,
  CHART_LEGEND,
  type ChartRows,
  type HandRows,
  type SwitchValues,
  type TotalRows,
} from '../../core/analysis/chart.js';
import { type Action, ACTIONS, DECISION_PHASES, type DecisionPhase } from '../../core/engine/legality.js';
import { RULE_RANGES, type Rules } from '../../core/engine/rules.js';
import { SIDE_BET_TYPES, type SideBetType } from '../../core/engine/side-bets.js';
import { cardOrRank } from '../http/card-fields.js';
import { Choice, Flag, Fraction, Nested, Text } from '../http/reply-fields.js';
import { choice, flag, listOf, Needed, object, Optional, whole } from '../http/request-fields.js';
import { RuleChangesDto } from '../tables/rules.dto.js';
import { tableSlug } from '../tables/tables.dto.js';

@ApiSchema({ name: 'RulesQuestion' })
export class RulesQuestionDto {
  @Optional(object(RuleChangesDto), 'The rules that differ from the defaults.') rules?: Partial<Rules>;
}

@ApiSchema({ name: 'EdgeQuestion' })
export class EdgeQuestionDto extends RulesQuestionDto {
  @Optional(
    listOf(whole(0, 128), 10, 10),
    "The cards that the next round is dealt from, by value, ace first, such as a session's `shoe.unseen`. By default, a fresh shoe.",
  )
  remaining?: number[];
}

@ApiSchema({ name: 'HandQuestion' })
export class HandQuestionDto extends RulesQuestionDto {
  @Optional(tableSlug, "Takes this table's rules in place of the defaults.") tableId?: string;
  @Optional(
    choice(DECISION_PHASES),
    'The decision to value: `playing` by default, or `switch` with `otherCards`. `surrender` and `insurance` come before the peek.',
  )
  phase?: DecisionPhase;
  @Optional(flag, 'Whether this is one of the two hands of a split, begun by the first of `cards`.')
  afterSplit?: boolean;
  @Needed(
    listOf(cardOrRank, 2, 21),
    "The player's cards, each a card (`AS`), a rank (`A`) or a value (`1` to `10`). Suits count only for a bonus.",
  )
  cards!: string[];
  @Needed(cardOrRank, "The dealer's upcard.") upcard!: string;
  @Optional(
    listOf(whole(0, 128), 10, 10),
    'Unseen cards by value, ace first, the hole card included. By default, the rest of a fresh shoe.',
  )
  remaining?: number[];
  @Optional(cardOrRank, "The dealer's other card. Double Exposure needs it, and no other game takes it.")
  dealerSecondCard?: string;
  @Optional(
    whole(0, RULE_RANGES.maxDoubles.max),
    'Spanish 21: how many of the last `cards` came from doubling.',
  )
  doubles?: number;
  @Optional(flag, 'Free Bet: whether a free split made this hand, from the first of `cards`.')
  freeHand?: boolean;
  @Optional(
    listOf(cardOrRank, 2, 2),
    "Switch: the seat's second hand, in the phases `insurance` and `switch`.",
  )
  otherCards?: string[];
  @Optional(flag, 'Switch: whether the cards were switched, so that 21 is no blackjack.') switched?: boolean;
}

@ApiSchema({ name: 'HouseEdge' })
export class HouseEdgeDto {
  @Fraction(
    'A fraction of the bet, under best play from a fresh shoe, or from `remaining`. Negative if the player has the advantage.',
  )
  houseEdge!: number;
}

@ApiSchema({ name: 'ActionValues' })
class ActionValuesDto {}
for (const action of ACTIONS)
  Fraction('If it is legal.', { required: false })(ActionValuesDto.prototype, action);

@ApiSchema({ name: 'Advice' })
export class AdviceDto implements Advice {
  @Choice('The action with the highest value.', ACTIONS, { enumName: 'Action' }) best!: Action;
  @Nested("Each action's expected net win, in units of the seat's original bet.", ActionValuesDto)
  ev!: Advice['ev'];
}

const LEGEND = CHART_CODES.map((code) => `\`${code}\` ${CHART_LEGEND[code]}`).join('; ');

function ByName(description: string, entry: object, required: boolean): PropertyDecorator {
  return ApiProperty({ description, type: 'object', additionalProperties: entry, selfRequired: required });
}

function Rows(description: string, required = true): PropertyDecorator {
  const row = { type: 'array', minItems: 10, items: { type: 'string', enum: [...CHART_CODES] } };
  return ByName(description, row, required);
}

function Values(description: string): PropertyDecorator {
  return ByName(description, { type: 'array', items: { type: 'number', format: 'double' } }, true);
}

@ApiSchema({ name: 'TotalRows' })
class TotalRowsDto implements TotalRows {
  @Rows(
    `By hard total. A row has a code for each upcard, ace first and ten last, or for each of \`columns\`: ${LEGEND}.`,
  )
  hard!: ChartRows;
  @Rows('By soft total.') soft!: ChartRows;
}

function RowsByCount(description: string): PropertyDecorator {
  return ByName(description, { $ref: getSchemaPath(TotalRowsDto) }, false);
}

@ApiSchema({ name: 'HandRows' })
class HandRowsDto extends TotalRowsDto implements HandRows {
  @RowsByCount(
    'Where the number of cards matters: rows for each number from 3, the last for more cards too. `hard` and `soft` are then for two cards.',
  )
  byCards?: Record<string, TotalRows>;
}

@ApiSchema({ name: 'SwitchValues' })
class SwitchValuesDto implements SwitchValues {
  @Values('By hard total. A row has a value for each upcard, ace first.') hard!: Record<string, number[]>;
  @Values('By soft total. A 21 made by switching is soft 21.') soft!: Record<string, number[]>;
  @Values('By card value, 1 for aces.') pairs!: Record<string, number[]>;
  @Fraction('A blackjack as dealt.', { isArray: true }) blackjack!: number[];
}

@ApiSchema({ name: 'Chart' })
class ChartDto extends HandRowsDto implements Chart {
  @Rows("By card value, 1 for aces. Read before the row of the pair's total.") pairs!: ChartRows;
  @Nested('Rows for three or more cards, where they differ.', TotalRowsDto, { required: false })
  afterHit?: TotalRows;
  @Flag('Present where a blackjack should take even money.', { required: false }) takeEvenMoney?: true;
  @Text("Double Exposure: the dealer's total for each code of a row, such as `hard 16`.", {
    isArray: true,
    required: false,
  })
  columns?: string[];
  @Nested("Free Bet: rows for a hand with none of the player's chips on it.", HandRowsDto, {
    required: false,
  })
  freeHand?: HandRows;
  @RowsByCount('Spanish 21: rows for a hand that was doubled so many times.')
  afterDoubles?: Record<string, TotalRows>;
  @Rows('Spanish 21: two cards that may draw to a bonus by suit, such as `6,7 spades`. Read first.', false)
  bonusDraws?: ChartRows;
  @Nested(
    "Switch: what two cards are worth. Switch if the two hands' values then add up to more.",
    SwitchValuesDto,
    { required: false },
  )
  switchValues?: SwitchValues;
}

@ApiSchema({ name: 'SideBetEdge' })
class SideBetEdgeDto {
  @Choice('Which side bet.', SIDE_BET_TYPES, { enumName: 'SideBetType' }) type!: SideBetType;
  @Fraction('A fraction of its stake, from a fresh shoe.') houseEdge!: number;
  @ByName('What each line pays, to 1.', { type: 'integer' }, true)
  pays!: Record<string, number>;
}

@ApiSchema({ name: 'Strategy' })
export class StrategyDto extends HouseEdgeDto {
  @Nested('Basic strategy. It never insures.', ChartDto) chart!: Chart;
  @Nested('The side bets that the table offers.', SideBetEdgeDto, { isArray: true })
  sideBets!: SideBetEdgeDto[];
}
