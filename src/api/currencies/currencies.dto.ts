import { ApiSchema } from '@nestjs/swagger';
import { NO_CURRENCY } from '../../core/books/chips.js';
import { PageOf } from '../http/paging.js';
import { ABOUT_REASON, reasonText } from '../http/reason.dto.js';
import { Text, Time, Whole } from '../http/reply-fields.js';
import { type Kind, lowerCase, matching, Needed, Optional, whole } from '../http/request-fields.js';

/** In upper case, so that no code is taken for `live` or `sandbox`. */
export const CODE_PATTERN = '[A-Z][A-Z0-9]{1,11}';

/** A code, or `none`. */
export const currencyFilter = matching(
  new RegExp(`^${CODE_PATTERN}$`),
  12,
  'a code of 2 to 12 letters and digits that begins with a letter, such as EUR',
  (text) => text.trim().toUpperCase(),
);

export const currencyCode: Kind = {
  ...currencyFilter,
  expected: `${currencyFilter.expected}, and not ${NO_CURRENCY}, which filters use for plain chips`,
  accepts: (value) => value !== NO_CURRENCY && currencyFilter.accepts(value),
};

export const BRAND_PATTERN = '[a-z0-9][a-z0-9_.:-]*';

export const brandId = matching(
  new RegExp(`^${BRAND_PATTERN}$`),
  64,
  'up to 64 letters, digits and . : - _, beginning with a letter or digit',
  lowerCase,
);

/** The two fields of a reply that say whose chips it is about. */
export const Currency = (): PropertyDecorator =>
  Text('Amounts count its smallest unit. Null for plain chips and play chips.', {
    nullable: true,
  });
export const Brand = (): PropertyDecorator => Text('The site or community, if any.', { nullable: true });

export class CurrencyAndBrandQuery {
  @Optional(currencyFilter, 'Only those with this currency. `NONE`, in either case, is plain live chips.')
  currency?: string;
  @Optional(brandId, 'Only those with this brand.') brand?: string;
}

const ABOUT_DECIMALS = 'Every amount is a whole number of this unit: with 2, an amount of 150 is 1.50.';

@ApiSchema({ name: 'CreateCurrency' })
export class CreateCurrencyDto {
  @Needed(currencyCode, 'Any code but NONE, such as EUR, USDT or GOLD2. It is never freed.') code!: string;
  @Needed(whole(0, 8), `${ABOUT_DECIMALS} It never changes.`) decimals!: number;
  @Optional(reasonText, ABOUT_REASON) reason?: string;
}

@ApiSchema({ name: 'Currency' })
export class CurrencyDto {
  @Text('In upper case.') code!: string;
  @Whole(ABOUT_DECIMALS) decimals!: number;
  @Time('When it was registered.') createdAt!: string;
}

@ApiSchema({ name: 'CurrencyPage' })
export class CurrencyPageDto extends PageOf(CurrencyDto) {}
