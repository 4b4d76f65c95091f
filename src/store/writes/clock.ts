import { Injectable } from '@nestjs/common';

/** The database's time between readings of it. Each commit checks the time that it was given, so a wrong one is safe. */
@Injectable()
export class Clock {
  private offset = -Infinity;

  now(): number {
    return Math.floor(performance.now() + this.offset);
  }

  /** The database read `time` between `askedAt`, on this process's clock, and now. */
  learn(time: number, askedAt: number): void {
    this.offset = Math.min(Math.max(this.offset, time - performance.now()), time + 1 - askedAt);
  }
}
