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
export type ChartRows = Record<string, ChartCode[]>;

export interface TotalRows {
  /** By total, 4 to 21. */
  hard: ChartRows;
  /** By total, 12 to 21. */
  soft: ChartRows;
}

export interface HandRows extends TotalRows {
  /**
   * Only where the number of cards matters: the rows for each number from 3, the last of them for more cards
   * too. `hard` and `soft` are then for two cards. A total that so many cards cannot have is left out.
   */
  byCards?: Record<string, TotalRows>;
}

/** The expected net win of two cards after the peek, against each upcard. A 21 made by switching is soft 21. */
export interface SwitchValues extends Record<'hard' | 'soft' | 'pairs', Record<string, number[]>> {
  blackjack: number[];
}

/** Basic strategy. It never takes insurance. */
export interface Chart extends HandRows {
  /** By card value, 1 for aces. A pair's row is read before the row of its total. */
  pairs: ChartRows;
  /**
   * Only at a table with early surrender, a peek and surrender after a hit: the rows for three or more cards.
   * Those can surrender only once the dealer is known to have no blackjack, which is worth much less.
   */
  afterHit?: TotalRows;
  /** Only where a blackjack should take even money. */
  takeEvenMoney?: true;
  /** Only where the dealer shows both cards: the total that each code of a row is for. */
  columns?: string[];
  /** Only with free splits: the rows for a hand that has none of the player's chips on it. */
  freeHand?: HandRows;
  /** Only where play goes on after a double: the rows for a hand that was doubled so many times. */
  afterDoubles?: Record<string, TotalRows>;
  /** Only with bonuses: two cards that are one short of a bonus by suit. These rows are read first of all. */
  bonusDraws?: ChartRows;
  /** Only where cards may be switched: do so if the two hands' values then add up to more. */
  switchValues?: SwitchValues;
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
