/** Sweeps come five times a second. A longer silence means that this replica or its database stood still. */
const LONGEST_SILENCE_MS = 3000;
/** Longer than the pause between another replica's sweeps. */
const YIELD_MS = 600;

/**
 * Since when this replica has been able to serve. Had any other replica served meanwhile, it would have acted on
 * what fell due. So what is still overdue from before then ran out while no replica could serve.
 */
export class Outages {
  private servingSince = Infinity;
  private backAt = Infinity;
  private lastHeardAt = -Infinity;

  /** Whether replicas that never stopped have had time to act on what fell due while this one was away. */
  get othersHadTheirTurn(): boolean {
    return performance.now() - this.backAt > YIELD_MS;
  }

  /** Notes that the database answered at `now`, and gives the end of the last outage. */
  heard(now: number): number {
    if (performance.now() - this.lastHeardAt > LONGEST_SILENCE_MS) {
      this.servingSince = now;
      this.backAt = performance.now();
    }
    this.lastHeardAt = performance.now();
    return this.servingSince;
  }

  failed(): void {
    this.lastHeardAt = -Infinity;
  }
}
