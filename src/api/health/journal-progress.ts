import { Injectable } from '@nestjs/common';
import { Metrics } from '../../runtime/metrics.js';

/** Whether the journal moves. The age of its backlog cannot tell: an upgrade's is years old, and drains in minutes. */
@Injectable()
export class JournalProgress {
  private size: number | undefined;
  private lastSoundAt: number | undefined;

  constructor(metrics: Metrics) {
    metrics.gauge(
      'journal_stalled_seconds',
      'The time since the journal was last seen to grow, or to have no entry waiting.',
      () => Math.floor(this.stalledMs / 1000),
    );
  }

  get stalledMs(): number {
    return this.lastSoundAt === undefined ? 0 : performance.now() - this.lastSoundAt;
  }

  /** From now on, a sealer that cannot even look counts as stalled. */
  start(): void {
    this.lastSoundAt = performance.now();
  }

  /** It does not matter which replica made the journal grow. */
  saw(size: number, waiting: number): void {
    if (waiting === 0 || size !== this.size) this.lastSoundAt = performance.now();
    this.size = size;
  }
}
