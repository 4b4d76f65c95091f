import type { Chips } from '../../core/books/chips.js';

/** A period whose books are closed. */
export interface ClosedPeriod {
  from?: Date;
  to: Date;
  chips: Chips;
  /** Ends the reading of it. */
  signal?: AbortSignal;
}
