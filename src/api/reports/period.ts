/** A period whose books are closed. */
export interface ClosedPeriod {
  from?: Date;
  to: Date;
  sandbox: boolean;
  /** Ends the reading of it. */
  signal?: AbortSignal;
}
