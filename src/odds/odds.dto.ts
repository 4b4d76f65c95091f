import { ApiProperty } from '@nestjs/swagger';
import type { Advice } from '../analysis/advice.js';
import { type Chart, CHART_CODES, CHART_LEGEND, type ChartRows, type TotalRows } from '../analysis/chart.js';
import { RANKS } from '../engine/card.js';
import { type Action, ACTIONS } from '../engine/legality.js';
import type { Rules } from '../engine/rules.js';
import { SIDE_BET_TYPES, type SideBetType } from '../engine/side-bets.js';
import { Choice, Flag, Fraction, Nested } from '../http/reply-fields.js';
import { type Kind, listOf, Needed, object, Optional, whole } from '../http/request-fields.js';
import { RuleChangesDto } from '../tables/rules.dto.js';

const CARD_OR_RANK = /^(10|[1-9ATJQKatjqk])[CDHScdhs]?$/;

/** Suits do not matter here, so a card comes out as its rank. */
const rank: Kind = {
  schema: { type: 'string', pattern: CARD_OR_RANK.source, maxLength: 3 },
  expected: 'a card (AS), a rank (A) or a value (1 to 10)',
  normalise(value) {
    const typed = typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
    return CARD_OR_RANK.exec(typed)?.[1].toUpperCase().replace('10', 'T').replace('1', 'A');
  },
  accepts: (value) => typeof value === 'string' && value.length === 1 && RANKS.includes(value),
};

export class RulesQuestionDto {
  @Optional(object(RuleChangesDto), 'The rules that differ from the defaults.') rules?: Partial<Rules>;
}

export class HandQuestionDto extends RulesQuestionDto {
  @Needed(
    listOf(rank, 2, 21),
    "The player's cards, each a card (`AS`), a rank (`A`) or a value (`1` to `10`).",
  )
  cards!: string[];
  @Needed(rank, "The dealer's upcard.") upcard!: string;
  @Optional(
    listOf(whole(0, 128), 10, 10),
    'Unseen cards by value, ace first, the hole card included. By default, the rest of a fresh shoe.',
  )
  remaining?: number[];
}

export class HouseEdgeDto {
  @Fraction(
    'A fraction of the bet, under best play from a fresh shoe. Negative if the player has the advantage.',
  )
  houseEdge!: number;
}

class ActionValuesDto {}
for (const action of ACTIONS)
  Fraction('If it is legal.', { required: false })(ActionValuesDto.prototype, action);

export class AdviceDto implements Advice {
  @Choice('The action with the highest value.', ACTIONS, { enumName: 'Action' }) best!: Action;
  @Nested("Each action's expected net win, in units of the seat's original bet.", ActionValuesDto)
  ev!: Advice['ev'];
}

const LEGEND = CHART_CODES.map((code) => `\`${code}\` ${CHART_LEGEND[code]}`).join('; ');

function Rows(description: string): PropertyDecorator {
  const row = {
    type: 'array',
    minItems: 10,
    maxItems: 10,
    items: { type: 'string', enum: [...CHART_CODES] },
  };
  return ApiProperty({ description, type: 'object', additionalProperties: row, selfRequired: true });
}

class TotalRowsDto implements TotalRows {
  @Rows(`By hard total. A row has a code for each upcard, ace first and ten last: ${LEGEND}.`)
  hard!: ChartRows;
  @Rows('By soft total.') soft!: ChartRows;
}

class ChartDto extends TotalRowsDto implements Chart {
  @Rows("By card value, 1 for aces. Read before the row of the pair's total.") pairs!: ChartRows;
  @Nested('Rows for three or more cards, where they differ.', TotalRowsDto, { required: false })
  afterHit?: TotalRows;
  @Flag('Present where a blackjack should take even money.', { required: false }) takeEvenMoney?: true;
}

class SideBetEdgeDto {
  @Choice('Which side bet.', SIDE_BET_TYPES, { enumName: 'SideBetType' }) type!: SideBetType;
  @Fraction('A fraction of its stake, from a fresh shoe.') houseEdge!: number;
  @ApiProperty({
    description: 'What each line pays, to 1.',
    type: 'object',
    additionalProperties: { type: 'integer' },
    selfRequired: true,
  })
  pays!: Record<string, number>;
}

export class StrategyDto extends HouseEdgeDto {
  @Nested('Basic strategy. It never insures.', ChartDto) chart!: Chart;
  @Nested('The side bets that the table offers.', SideBetEdgeDto, { isArray: true })
  sideBets!: SideBetEdgeDto[];
}
