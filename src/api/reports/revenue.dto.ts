import { ApiSchema } from '@nestjs/swagger';
import { Brand, brandId, Currency, currencyFilter } from '../currencies/currencies.dto.js';
import { Chips, Nested, Text, Time, Whole } from '../http/reply-fields.js';
import { choice, type Kind, Optional, time } from '../http/request-fields.js';
import { parseTime } from '../http/time.js';
import { tableSlug } from '../tables/tables.dto.js';
import { PERIOD_UNITS, type PeriodUnit, TimeZone } from './time-zone.js';

const nullable = true;
const FORMATS = ['json', 'csv'] as const;
const ENDS_IN_OFFSET = /:\d\d(?:[.,]\d+)?[Z+ -]/i;
const IN_THE_ZONE = 'An ISO 8601 date or time, in `timeZone` unless it has an offset.';

/** A date or a time, which may need a zone to say when it is. */
type ZonedTime = (zone: TimeZone) => Date;

const zonedTime: Kind = {
  ...time,
  normalise(value): ZonedTime | undefined {
    if (typeof value !== 'string') return undefined;
    const inUtc = parseTime(value);
    const hasOffset = ENDS_IN_OFFSET.test(value.trim());
    return inUtc && ((zone) => (hasOffset ? inUtc : new Date(zone.timeOf(inUtc.getTime()))));
  },
  accepts: (value) => typeof value === 'function',
};

const timeZone: Kind = {
  schema: { type: 'string', maxLength: 64 },
  expected: 'the name of an IANA time zone, such as Europe/London or UTC',
  normalise: (value) => (typeof value === 'string' ? TimeZone.named(value) : undefined),
  accepts: (value) => value instanceof TimeZone,
};

export class RevenueQuery {
  @Optional(zonedTime, `Inclusive, and the beginning by default. ${IN_THE_ZONE}`) from?: ZonedTime;
  @Optional(zonedTime, `Exclusive, and now by default. ${IN_THE_ZONE}`) to?: ZonedTime;
  @Optional(timeZone, 'An IANA time zone, such as `Europe/Malta`.', { default: 'UTC' })
  timeZone: TimeZone = TimeZone.UTC;
  @Optional(choice(PERIOD_UNITS), 'How long each `period` is.', { default: 'day' }) by: PeriodUnit = 'day';
  @Optional(
    currencyFilter,
    'Only this currency, or `NONE` for plain chips. By default all are there, each in its own rows.',
  )
  currency?: string;
  @Optional(brandId, 'Only this brand.') brand?: string;
  @Optional(tableSlug, 'Only this table.') tableId?: string;
  @Optional(choice(FORMATS), 'JSON, or the rows as a spreadsheet.', { default: 'json' })
  format: (typeof FORMATS)[number] = 'json';
}

@ApiSchema({ name: 'RevenueRow' })
export class RevenueRowDto {
  @Text('The day or month of settlement in `timeZone`, such as `2026-03-29` or `2026-03`.') period!: string;
  @Currency() currency!: string | null;
  @Brand() brand!: string | null;
  @Text('The table.') tableId!: string;
  @Whole("Settled rounds, however many seats each had. A tournament's do not count.") rounds!: number;
  @Whole('Different players with a round, a fee, a prize or a refund. One player may count in several rows.')
  players!: number;
  @Chips('Every stake: bets, doubles, splits, insurance and side bets.') wagered!: bigint;
  @Chips('Every payout, stakes included.') paid!: bigint;
  @Chips('`wagered − paid + entryFees − prizes − refunds`. Negative if the players won.') revenue!: bigint;
  @Chips("Paid to enter the table's tournaments.") entryFees!: bigint;
  @Chips('Won in them.') prizes!: bigint;
  @Chips('The fees of cancelled ones, given back.') refunds!: bigint;
}

@ApiSchema({ name: 'Revenue' })
export class RevenueDto {
  @Time('Inclusive. Null means from the beginning.', { nullable }) from!: string | null;
  @Time('Exclusive, and never later than when the report was made.') to!: string;
  @Nested('In order of `period`, `currency`, `brand` and `tableId`, with nulls first.', RevenueRowDto, {
    isArray: true,
  })
  data!: RevenueRowDto[];
}
