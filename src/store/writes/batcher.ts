import { setImmediate as nextTurn } from 'node:timers/promises';
import { UnavailableError } from '../../core/problems/unavailable-error.js';
import { onBehalfOf } from '../database/read-shares.js';

/** Larger batches measure no faster, and make longer pauses. */
const MAX_BATCH = 24;
/** A statement costs about as much as ten items in it, so fewer are not divided. */
const MIN_TO_DIVIDE = 10;
/** Items that have waited this long take a further lane, since the batch ahead may have stalled. */
const PATIENCE_MS = 50;
const MAX_WAIT_MS = 2000;

export interface BatcherOptions<Item, Result> {
  /** Gives one result for each item, in order. */
  run(items: Item[]): Promise<Result[]>;
  /** How many batches may be running at once. */
  lanes: number;
  maxQueue: number;
  /** A batch runs on this thread. Dividing one then overlaps no work, and only costs another statement. */
  sharesThread?: boolean;
}

interface Waiting<Item, Result> {
  item: Item;
  since: number;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/**
 * Turns concurrent calls into one statement. It adds no wait when idle: an item leaves in the same
 * turn of the event loop if nothing is running, and batches grow only while something is.
 */
export class Batcher<Item, Result> {
  private readonly queue: Waiting<Item, Result>[] = [];
  private running = 0;
  private scheduled = false;
  private impatience: NodeJS.Timeout | undefined;

  constructor(private readonly options: BatcherOptions<Item, Result>) {}

  get waiting(): number {
    return this.queue.length;
  }

  submit(item: Item): Promise<Result> {
    if (this.queue.length >= this.options.maxQueue)
      return Promise.reject(new UnavailableError('the queue is full'));
    return new Promise((resolve, reject) => {
      this.queue.push({ item, since: performance.now(), resolve, reject });
      // A batch serves many, so it must not wait for one reader's share, or end when that reader leaves.
      onBehalfOf(undefined, () => this.schedule());
    });
  }

  private get mayStart(): boolean {
    const { queue, running } = this;
    if (queue.length === 0 || running >= this.options.lanes) return false;
    return running === 0 || queue.length > MAX_BATCH || performance.now() - queue[0].since >= PATIENCE_MS;
  }

  private schedule(): void {
    if (this.scheduled || this.queue.length === 0) return;
    if (!this.mayStart) {
      this.impatience ??= setTimeout(() => {
        this.impatience = undefined;
        this.schedule();
      }, PATIENCE_MS).unref();
      return;
    }
    this.scheduled = true;
    setImmediate(() => {
      this.scheduled = false;
      this.startBatches();
      this.schedule();
    });
  }

  private startBatches(firstSize = MAX_BATCH): void {
    for (let size = firstSize; this.mayStart; size = MAX_BATCH) {
      const batch = this.takeBatch(size);
      if (batch.length > 0) void this.runBatch(batch);
    }
  }

  private takeBatch(size: number): Waiting<Item, Result>[] {
    const oldest = performance.now() - MAX_WAIT_MS;
    while (this.queue.length > 0 && this.queue[0].since < oldest)
      this.queue.shift()?.reject(new UnavailableError('the request waited too long for the database'));
    return this.queue.splice(0, size);
  }

  private async runBatch(batch: Waiting<Item, Result>[]): Promise<void> {
    this.running++;
    const [outcome] = await Promise.allSettled([this.options.run(batch.map(({ item }) => item))]);
    this.running--;
    if (this.mayStart) {
      // The next statement goes out first, so that a server works while these results are dealt with.
      // Neither then waits for the other if the two batches are about equal in size, which buys 7 to 9% of play's rate.
      const evenShare = Math.ceil((batch.length + this.queue.length) / 2);
      const evenSize = Math.min(Math.max(evenShare, MIN_TO_DIVIDE), MAX_BATCH);
      this.startBatches(this.options.sharesThread ? MAX_BATCH : evenSize);
      await nextTurn();
    }
    batch.forEach((waiting, index) =>
      outcome.status === 'fulfilled' ? waiting.resolve(outcome.value[index]) : waiting.reject(outcome.reason),
    );
  }
}
