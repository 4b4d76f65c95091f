/** The two kinds that need no registering: plain live chips, and play chips. */
export const PLAIN_CHIPS = ['live', 'sandbox'] as const;

/** Which chips. An account holds one kind and a session plays one, and no total mixes two. A currency is its code. */
export type Chips = (typeof PLAIN_CHIPS)[number] | Uppercase<string>;

/** How the API, receipts and the rows of history say which chips. Play chips have no currency. */
export interface ChipsFields {
  sandbox: boolean;
  currency: string | null;
}

/** Whatever was written before there were currencies has no `currency`. */
export const chipsOf = ({ sandbox, currency }: Partial<ChipsFields>): Chips =>
  sandbox ? 'sandbox' : ((currency as Chips | null) ?? 'live');

/** Anyone may get these for nothing. */
export const PLAY_CHIPS: Chips = 'sandbox';

export const arePlayChips = (chips: Chips): boolean => chips === PLAY_CHIPS;

export const currencyOf = (chips: Chips): string | null =>
  chips === 'live' || arePlayChips(chips) ? null : chips;

export const fieldsOf = (chips: Chips): ChipsFields => ({
  sandbox: arePlayChips(chips),
  currency: currencyOf(chips),
});

/** For a record that may be about no chips. */
export type ChipsFieldsOrNulls = { [Field in keyof ChipsFields]: ChipsFields[Field] | null };

export const fieldsOrNullsOf = (chips: Chips | undefined): ChipsFieldsOrNulls =>
  chips ? fieldsOf(chips) : { sandbox: null, currency: null };

/** As a filter's `currency`, it asks for plain live chips. */
export const NO_CURRENCY = 'NONE';

/** The chips that a filter's `currency` names. */
export const chipsNamed = (currency: string): Chips =>
  chipsOf({ currency: currency === NO_CURRENCY ? null : currency });

/** A list may hold live chips of every currency, since it adds nothing up. */
export type ChipsFilter = Chips | 'any-live';

/** The chips that a list or an export is limited to, if any. */
export function chipsAskedFor({ sandbox, currency }: Partial<ChipsFields>): ChipsFilter | undefined {
  if (currency) return chipsNamed(currency);
  if (sandbox === undefined) return undefined;
  return sandbox ? PLAY_CHIPS : 'any-live';
}
