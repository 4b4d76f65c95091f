import { ApiSchema, IntersectionType } from '@nestjs/swagger';
import type { TableTerms } from '../../core/audit/receipt.js';
import { MAX_SEATS, type Rules } from '../../core/engine/rules.js';
import { SIDE_BET_TYPES, type SideBetType } from '../../core/engine/side-bets.js';
import { brandId, CurrencyAndBrandQuery, currencyCode } from '../currencies/currencies.dto.js';
import { PageOf, PageQuery } from '../http/paging.js';
import { ABOUT_REASON, ReasonDto, reasonText } from '../http/reason.dto.js';
import { Chips, Choice, Flag, Nested, Text, Time, Whole } from '../http/reply-fields.js';
import {
  choice,
  flag,
  inQuery,
  listOf,
  lowerCase,
  matching,
  Needed,
  object,
  Optional,
  text,
  whole,
} from '../http/request-fields.js';
import { ReceiptRulesDto, RuleChangesDto, RulesDto } from './rules.dto.js';

export const MAX_BET = 1_000_000_000;
export const SLUG_PATTERN = '[a-z0-9][a-z0-9_-]*';
export const TABLE_ID = { description: "A table's id.", example: 'classic' };
/** Swagger UI's examples make, change and retire this one. */
export const EXAMPLE_TABLE_ID = 'high-rollers';
export const tableSlug = matching(
  new RegExp(`^${SLUG_PATTERN}$`),
  64,
  'up to 64 letters, digits, - and _',
  lowerCase,
);

export const TABLE_DEFAULTS = {
  minBet: 100,
  maxBet: 50_000,
  betStep: 10,
  seats: MAX_SEATS,
  maxSideBet: 5000,
  betSeconds: 10,
  turnSeconds: 20,
};

const ABOUT = {
  minBet: 'The smallest bet.',
  maxBet: 'The largest bet.',
  betStep: 'Bets and side bets are multiples of this.',
  seats: 'How many seats the table has.',
  sideBets: 'The side bets on offer.',
  maxSideBet: 'The largest side bet.',
  paused: 'A paused table finishes its rounds, and refuses bets.',
  live: 'Whether live players may play there. Play chips may try any table of their brand or none.',
  advice: 'Whether players may ask for advice.',
  betSeconds: 'How long the betting window of a shared session lasts.',
  turnSeconds: 'How long a decision in a shared session may take.',
};

const chips = whole(1, MAX_BET);
const seconds = whole(1, 3600);

/** All of a new table but its id. */
export class TableDraftDto {
  @Optional(text(100), 'For people. The id by default.') name?: string;
  @Optional(
    currencyCode,
    'Only live players with this currency may play, and amounts count its smallest unit. Plain chips by default.',
  )
  currency?: string;
  @Optional(brandId, 'Only players of this brand may play. By default it serves every brand.') brand?: string;
  @Optional(
    object(RuleChangesDto),
    'The rules that differ from those of the `variant`, which is classic by default.',
  )
  rules?: Partial<Rules>;
  @Optional(chips, ABOUT.minBet, { default: TABLE_DEFAULTS.minBet }) minBet?: number;
  @Optional(chips, ABOUT.maxBet, { default: TABLE_DEFAULTS.maxBet }) maxBet?: number;
  @Optional(chips, `${ABOUT.betStep} It must keep every payout whole.`, { default: TABLE_DEFAULTS.betStep })
  betStep?: number;
  @Optional(whole(1, MAX_SEATS), ABOUT.seats, { default: TABLE_DEFAULTS.seats }) seats?: number;
  @Optional(
    listOf(choice(SIDE_BET_TYPES, { enumName: 'SideBetType' }), 0, SIDE_BET_TYPES.length),
    ABOUT.sideBets,
  )
  sideBets?: SideBetType[];
  @Optional(chips, ABOUT.maxSideBet, { default: TABLE_DEFAULTS.maxSideBet }) maxSideBet?: number;
  @Optional(
    flag,
    `${ABOUT.advice} On by default unless the shoe outlasts a round, where it would count cards.`,
  )
  advice?: boolean;
  @Optional(seconds, ABOUT.betSeconds, { default: TABLE_DEFAULTS.betSeconds }) betSeconds?: number;
  @Optional(seconds, ABOUT.turnSeconds, { default: TABLE_DEFAULTS.turnSeconds }) turnSeconds?: number;
  @Optional(flag, `${ABOUT.live} Left out, the table is live, and terms that can be beaten are refused.`)
  live?: boolean;
  @Optional(reasonText, ABOUT_REASON) reason?: string;
}

@ApiSchema({ name: 'CreateTable' })
export class CreateTableDto extends TableDraftDto {
  @Needed(tableSlug, 'A slug of your choice. It is never freed.') id!: string;
}

@ApiSchema({ name: 'ChangeTable' })
export class ChangeTableDto extends ReasonDto {
  @Optional(flag, ABOUT.paused) paused?: boolean;
  @Optional(flag, `${ABOUT.live} Rounds under way finish.`) live?: boolean;
  @Optional(text(100), 'For people.') name?: string;
}

export class TablesQuery extends IntersectionType(PageQuery, CurrencyAndBrandQuery) {
  @Optional(inQuery(flag), 'Only retired tables, or only the others. A player gets the others by default.')
  retired?: boolean;
  @Optional(inQuery(flag), 'Only tables for live players, or only the others.') live?: boolean;
}

export class TableTermsDto implements TableTerms {
  @Text('The table.') id!: string;
  @Nested('In format 1, the game is classic, with no Charlie and one double.', ReceiptRulesDto)
  rules!: TableTerms['rules'];
  @Chips(ABOUT.minBet) minBet!: number;
  @Chips(ABOUT.maxBet) maxBet!: number;
  @Chips(ABOUT.betStep) betStep!: number;
  @Whole(ABOUT.seats) seats!: number;
  @Choice(ABOUT.sideBets, SIDE_BET_TYPES, { isArray: true, enumName: 'SideBetType' })
  sideBets!: SideBetType[];
  @Chips(ABOUT.maxSideBet) maxSideBet!: number;
}

@ApiSchema({ name: 'Table' })
export class TableDto extends TableTermsDto {
  @Nested('They never change.', RulesDto) declare rules: Rules;
  @Text('For people.') name!: string;
  @Flag(ABOUT.advice) advice!: boolean;
  @Whole(ABOUT.betSeconds) betSeconds!: number;
  @Whole(ABOUT.turnSeconds) turnSeconds!: number;
  @Time('When the table was created.') createdAt!: string;
  @Time('From then on it takes no new session or bet.', { nullable: true }) retiredAt!: string | null;
  @Flag(ABOUT.paused) paused!: boolean;
  @Flag(ABOUT.live) live!: boolean;
  @Text('Null for plain chips.', { nullable: true }) currency!: string | null;
  @Text('Null if it serves every brand.', { nullable: true }) brand!: string | null;
}

@ApiSchema({ name: 'TablePage' })
export class TablePageDto extends PageOf(TableDto) {}
