import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Provider } from '@nestjs/common';
import { onBehalfOf } from '../../store/database/read-shares.js';
import type { Party } from '../../store/database/turns.js';
import { CommandRunner } from '../../store/writes/command-runner.js';
import { Queue } from './queue.js';

/** Rest that may be put off, so that a short read now and then waits for none. */
const CREDIT_MS = 500;
/** A step that took longer was held up, and did not work all that time. */
const LONGEST_STEP_MS = 300;
const NAP_MS = 5;
const BUSY_UTILIZATION = 0.25;

/** The steps of long reads take turns. While the replica has other work, they rest in between. */
export class Pace {
  private readonly queue = new Queue();
  private restUntil = 0;

  /** `share` is the part of a busy replica's time in which a step may be under way. */
  constructor(
    private readonly commands: CommandRunner,
    private readonly share: number,
  ) {}

  /** All other steps wait for `work`, so it must not sleep. Only a route for staff alone may leave out `party`. */
  step<Result>(signal: AbortSignal, work: () => Result | Promise<Result>, party?: Party): Promise<Result> {
    return this.queue.run(async () => {
      await this.rest();
      signal.throwIfAborted();
      const started = performance.now();
      try {
        // Else it would wait for its caller's share of the pool, which the caller can keep full.
        return await onBehalfOf(undefined, work);
      } finally {
        const tookMs = Math.min(performance.now() - started, LONGEST_STEP_MS);
        this.restUntil = Math.max(this.restUntil, started) + tookMs / this.share;
      }
    }, party);
  }

  private async rest(): Promise<void> {
    while (this.restUntil - performance.now() > CREDIT_MS) {
      const before = performance.eventLoopUtilization();
      await sleep(NAP_MS);
      const { utilization } = performance.eventLoopUtilization(before);
      if (utilization < BUSY_UTILIZATION && this.commands.isIdle) this.restUntil = 0;
    }
  }
}

/** Gives a module a pace of its own, so that its long reads hold up no other module's. */
export function paceWith(share: number): Provider {
  return {
    provide: Pace,
    inject: [CommandRunner],
    useFactory: (commands: CommandRunner) => new Pace(commands, share),
  };
}
