import { UnavailableError } from '../core/problems/unavailable-error.js';
import { describeError, type Log } from './log.js';

/** Runs background work again and again, never twice at once, and outlives its failures. */
export class Repeater {
  private timer: NodeJS.Timeout | undefined;
  private running: Promise<void> = Promise.resolve();
  private stopped = false;
  private failing = false;

  /** `work` resolves to true if more is waiting, and is then run again at once. */
  constructor(
    private readonly name: string,
    private readonly pauseMs: number,
    private readonly log: Log,
    private readonly work: () => Promise<boolean | void> | void,
  ) {}

  start(delayMs = 0): void {
    if (!this.stopped) this.timer = setTimeout(() => void (this.running = this.runOnce()), delayMs);
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.timer);
    await this.running;
  }

  private async runOnce(): Promise<void> {
    let more = false;
    try {
      more = (await this.work()) === true;
      this.failing = false;
    } catch (error) {
      // One line for an outage, not several a second.
      const level = error instanceof UnavailableError ? 'warn' : 'error';
      if (!this.failing) this.log[level]({ error: describeError(error) }, `${this.name} failed`);
      this.failing = true;
    }
    this.start(more ? 0 : this.pauseMs);
  }
}
