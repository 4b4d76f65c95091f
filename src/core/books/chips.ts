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

/** The chips that a search or a record names, if any. */
export const chipsAskedFor = (fields: Partial<ChipsFields>): Chips | undefined =>
  fields.sandbox === undefined && !fields.currency ? undefined : chipsOf(fields);
