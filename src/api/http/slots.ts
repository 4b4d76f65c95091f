import type { Caller } from '../../core/identity/caller.js';
import { Problem } from '../../core/problems/problem.js';
import type { Call } from './call.js';
import { partyOf } from './party.js';

/** Bounds a replica's long-lived requests, for each caller and for each kind of caller. */
export class Slots {
  /** By caller's id and by kind. */
  private readonly held = new Map<string, number>();
  private total = 0;

  constructor(
    private readonly noun: string,
    private readonly perCaller: number,
    private readonly perKind: number,
  ) {}

  get inUse(): number {
    return this.total;
  }

  /** Holds a slot until the reply ends or its client leaves. */
  hold({ caller, request, reply }: Call): void {
    if (this.held.get(caller.id) === this.perCaller) {
      throw new Problem(
        'rate-limited',
        `A credential may have ${this.perCaller} ${this.noun} open at once. End one first.`,
      );
    }
    if (this.held.get(partyOf(caller).kind) === this.perKind)
      throw new Problem('unavailable', `Too many ${this.noun} are open. Try again soon.`);
    // A client that has already left will send no close event.
    if (request.socket.destroyed)
      throw new Problem('request-timeout', 'The connection closed before the reply began.');
    this.count(caller, 1);
    reply.raw.once('close', () => this.count(caller, -1));
  }

  private count(caller: Caller, change: number): void {
    this.total += change;
    for (const name of [caller.id, partyOf(caller).kind]) {
      const held = (this.held.get(name) ?? 0) + change;
      if (held === 0) this.held.delete(name);
      else this.held.set(name, held);
    }
  }
}
