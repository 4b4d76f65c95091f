import { setTimeout as sleep } from 'node:timers/promises';
import { onBehalfOf } from '../../store/database/read-shares.js';

const REST_MS = 20;

/**
 * Looks up what anyone may ask for at any rate. One query at a time answers all who are waiting, and a rest follows
 * it, so a flood costs 50 queries a second at most, and nobody need be turned away.
 */
export class PooledLookUp<Found> {
  private next: { keys: Set<string>; found: Promise<Found> } | undefined;
  private rested: Promise<unknown> = Promise.resolve();

  constructor(private readonly query: (keys: string[]) => Promise<Found>) {}

  /** What a query found that began after this call, for `key` among others. */
  including(key: string): Promise<Found> {
    if (!this.next) {
      const keys = new Set<string>();
      const found = this.rested.then(() => {
        this.next = undefined;
        // A pipelined request starts from the reply before it, whose reader may leave.
        return onBehalfOf(undefined, () => this.query([...keys]));
      });
      this.rested = found.catch(() => {}).then(() => sleep(REST_MS));
      this.next = { keys, found };
    }
    this.next.keys.add(key);
    return this.next.found;
  }
}
