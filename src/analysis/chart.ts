export const CHART_CODES = ['H', 'S', 'Dh', 'Ds', 'Rh', 'Rs', 'P', 'R', '-'] as const;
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
};

/** Each row has a code for each upcard, ace first and ten last. */
export type ChartRows = Record<string, ChartCode[]>;

export interface TotalRows {
  /** By total, 4 to 21. */
  hard: ChartRows;
  /** By total, 12 to 21. */
  soft: ChartRows;
}

/** Basic strategy. It never takes insurance. */
export interface Chart extends TotalRows {
  /** By card value, 1 for aces. A pair's row is read before the row of its total. */
  pairs: ChartRows;
  /**
   * Only at a table with early surrender, a peek and surrender after a hit: the rows for three or more cards.
   * Those can surrender only once the dealer is known to have no blackjack, which is worth much less.
   */
  afterHit?: TotalRows;
  /** Only where a blackjack should take even money. */
  takeEvenMoney?: true;
}

/** What each code of a total's row says to do first, and what to do if that is not allowed. */
export const TOTAL_PLAYS = {
  S: { first: 'stand', otherwise: 'stand' },
  H: { first: 'hit', otherwise: 'hit' },
  Ds: { first: 'double', otherwise: 'stand' },
  Dh: { first: 'double', otherwise: 'hit' },
  Rs: { first: 'surrender', otherwise: 'stand' },
  Rh: { first: 'surrender', otherwise: 'hit' },
} as const;
export type TotalCode = keyof typeof TOTAL_PLAYS;
