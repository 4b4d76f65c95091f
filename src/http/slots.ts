import type { Call } from './caller.js';
import { Problem } from '../problems/problem.js';

/** Bounds long-lived requests, for each credential and for the process. */
export class Slots {
  private readonly held = new Map<string, number>();
  private total = 0;

  constructor(
    private readonly noun: string,
    private readonly perCredential: number,
    private readonly perProcess: number,
  ) {}

  get inUse(): number {
    return this.total;
  }

  /** Holds a slot until the reply ends or its client leaves. */
  hold({ caller, reply }: Call): void {
    const held = this.held.get(caller.id) ?? 0;
    if (held >= this.perCredential) {
      throw new Problem(
        'rate-limited',
        `A credential may have ${this.perCredential} ${this.noun} open at once. End one first.`,
      );
    }
    if (this.total >= this.perProcess)
      throw new Problem('unavailable', `Too many ${this.noun} are open. Try again soon.`);
    // A client that has already left will send no close event.
    if (reply.raw.destroyed)
      throw new Problem('request-timeout', 'The connection closed before the reply began.');
    this.held.set(caller.id, held + 1);
    this.total++;
    reply.raw.once('close', () => this.release(caller.id));
  }

  private release(callerId: string): void {
    const left = (this.held.get(callerId) ?? 1) - 1;
    if (left === 0) this.held.delete(callerId);
    else this.held.set(callerId, left);
    this.total--;
  }
}
