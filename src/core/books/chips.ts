export const ALL_CHIPS = ['live', 'sandbox'] as const;

/** Which chips. An account holds one kind and a session plays one, and no total mixes two. */
export type Chips = (typeof ALL_CHIPS)[number];

/** How the API, receipts and the rows of history say which chips. */
export interface ChipsFields {
  sandbox: boolean;
}

export const chipsOf = ({ sandbox }: ChipsFields): Chips => (sandbox ? 'sandbox' : 'live');

/** Anyone may get these for nothing. */
export const PLAY_CHIPS: Chips = 'sandbox';

export const arePlayChips = (chips: Chips): boolean => chips === PLAY_CHIPS;

export const fieldsOf = (chips: Chips): ChipsFields => ({ sandbox: arePlayChips(chips) });

/** For a record that may be about no chips. */
export type ChipsFieldsOrNulls = { [Field in keyof ChipsFields]: ChipsFields[Field] | null };

export const fieldsOrNullsOf = (chips: Chips | undefined): ChipsFieldsOrNulls =>
  chips ? fieldsOf(chips) : { sandbox: null };

/** The chips that a search or a record names, if any. */
export const chipsAskedFor = ({ sandbox }: Partial<ChipsFields>): Chips | undefined =>
  sandbox === undefined ? undefined : chipsOf({ sandbox });
