import type { Suiting } from './suits.js';

export const CHART_CODES = ['H', 'S', 'Dh', 'Ds', 'Rh', 'Rs', 'P', 'R', '-', 'Re'] as const;
export type ChartCode = (typeof CHART_CODES)[number];

export const CHART_LEGEND: Readonly<Record<ChartCode, string>> = {
  H: 'hit',
  S: 'stand',
  Dh: 'double if allowed, else hit',
  Ds: 'double if allowed, else stand',
  Rh: 'surrender if allowed, else hit',
  Rs: 'surrender if allowed, else stand',
  P: 'split',
  R: 'surrender the pair',
  '-': 'play the pair by its total',
  Re: 'rescue',
};

/** Each row has a code for each upcard, ace first and ten last, or else for each of the chart's `columns`. */
export type ChartRows<Cell = ChartCode> = Record<string, Cell[]>;

export interface TotalRows<Cell = ChartCode> {
  /** By total, 4 to 21. */
  hard: ChartRows<Cell>;
  /** By total, 12 to 21. */
  soft: ChartRows<Cell>;
}

export interface HandRows<Cell = ChartCode> extends TotalRows<Cell> {
  /**
   * Only where the number of cards matters: the rows for each number from 3, the last of them for more cards
   * too. `hard` and `soft` are then for two cards. A total that so many cards cannot have is left out.
   */
  byCards?: Record<string, TotalRows<Cell>>;
}

/** The expected net win of two cards after the peek, against each upcard. A 21 made by switching is soft 21. */
export interface SwitchValues extends Record<'hard' | 'soft' | 'pairs', Record<string, number[]>> {
  blackjack: number[];
}

/** All the rows of a chart. */
export interface Sections<Cell = ChartCode> extends HandRows<Cell> {
  /** By card value, 1 for aces. A pair's row is read before the row of its total. */
  pairs: ChartRows<Cell>;
  /**
   * Only at a table with early surrender, a peek and surrender after a hit: the rows for three or more cards.
   * Those can surrender only once the dealer is known to have no blackjack, which is worth much less.
   */
  afterHit?: TotalRows<Cell>;
  /** Only with free splits: the rows for a hand that has none of the player's chips on it. */
  freeHand?: HandRows<Cell>;
  /** Only where play goes on after a double: the rows for a hand that was doubled so many times. */
  afterDoubles?: Record<string, TotalRows<Cell>>;
  /** Only with bonuses: two cards that are one short of a bonus by suit. These rows are read first of all. */
  bonusDraws?: ChartRows<Cell>;
}

/** Basic strategy. It never takes insurance. */
export interface Chart extends Sections {
  /** Only where a blackjack should take even money. */
  takeEvenMoney?: true;
  /** Only where the dealer shows both cards: the total that each code of a row is for. */
  columns?: string[];
  /** Only where cards may be switched: do so if the two hands' values then add up to more. */
  switchValues?: SwitchValues;
}

/** The keys that lead to a row, such as `['byCards', '3', 'hard', '16']`. */
export type RowPath = readonly string[];

export function rowAt<Cell>(sections: Sections<Cell>, path: RowPath): Cell[] | undefined {
  return path.reduce<unknown>(
    (part, key) => (part as Record<string, unknown> | undefined)?.[key],
    sections,
  ) as Cell[] | undefined;
}

export function rowsOf<Cell>(sections: Sections<Cell>): { path: RowPath; row: Cell[] }[] {
  const within = (part: object, path: RowPath): { path: RowPath; row: Cell[] }[] =>
    Array.isArray(part)
      ? [{ path, row: part as Cell[] }]
      : Object.entries(part).flatMap(([key, inner]) => within(inner as object, [...path, key]));
  return within(sections, []);
}

export function mapCells<From, To>(sections: Sections<From>, change: (cell: From) => To): Sections<To> {
  const changed = (part: object): object =>
    Array.isArray(part)
      ? (part as From[]).map(change)
      : Object.fromEntries(Object.entries(part).map(([key, inner]) => [key, changed(inner as object)]));
  return changed(sections) as Sections<To>;
}

/** A name in `columns`. */
export function columnName({ total, soft }: { total: number; soft: boolean }): string {
  return `${soft ? 'soft' : 'hard'} ${total}`;
}

/** A row's name in `bonusDraws`, such as `6,7 spades`. */
export function bonusDrawName(values: readonly number[], suiting: Suiting): string {
  return `${values.toSorted().join()} ${suiting}`;
}

/** What each code of a total's row says to do first, and what to do if that is not allowed. */
export const TOTAL_PLAYS = {
  S: { first: 'stand', otherwise: 'stand' },
  H: { first: 'hit', otherwise: 'hit' },
  Ds: { first: 'double', otherwise: 'stand' },
  Dh: { first: 'double', otherwise: 'hit' },
  Rs: { first: 'surrender', otherwise: 'stand' },
  Rh: { first: 'surrender', otherwise: 'hit' },
  Re: { first: 'rescue', otherwise: 'stand' },
} as const;
export type TotalCode = keyof typeof TOTAL_PLAYS;
