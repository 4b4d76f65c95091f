import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import { Committer } from '../commands/committer.js';
import { UnavailableError } from '../database/database-error.js';
import { Loader } from '../commands/loader.js';
import type { Call } from '../http/caller.js';
import { RETRY_AFTER_SECONDS } from '../http/problem-reply.js';

/** A refusal costs CPU too. Were thousands of clients to return each second, none would be left for serving. */
const RETURNS_APART_MS = 1;
/** Less than a client has for sending its request. */
const LONGEST_ABSENCE_MS = 8000;

/** Refuses players at the door while the queues are full, so that no work is wasted on a request that will not finish. */
@Injectable()
export class Overload {
  private readonly refusedUntil = new WeakMap<Socket, number>();
  private lastReturn = 0;

  constructor(
    private readonly loader: Loader,
    private readonly committer: Committer,
    private readonly settings: Settings,
  ) {}

  async admit({ request: { socket }, reply }: Pick<Call, 'request' | 'reply'>): Promise<void> {
    // A connection that ignores Retry-After waits it out here.
    const waitMs = (this.refusedUntil.get(socket) ?? 0) - performance.now();
    if (waitMs > 0) {
      // Only one request waits, so that a pipelined flood is not kept in memory.
      this.refusedUntil.delete(socket);
      await sleep(waitMs);
    }
    if (this.loader.waiting + this.committer.waiting < this.settings.maxQueue) return;

    const now = performance.now();
    const absenceMs = Math.min(
      Math.max(this.lastReturn + RETURNS_APART_MS - now, RETRY_AFTER_SECONDS * 1000),
      LONGEST_ABSENCE_MS,
    );
    this.lastReturn = now + absenceMs;
    this.refusedUntil.set(socket, this.lastReturn);
    reply.header('retry-after', Math.round(absenceMs / 1000));
    throw new UnavailableError('the queue is full');
  }
}
