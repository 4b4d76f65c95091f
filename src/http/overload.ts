import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Settings } from '../config/settings.js';
import { Committer } from '../database/committer.js';
import { UnavailableError } from '../database/database-error.js';
import { Loader } from '../database/loader.js';
import { RETRY_AFTER_SECONDS } from './problem-reply.js';

/** Refuses requests at the door while the queues are full, so that no work is wasted on one that will not finish. */
@Injectable()
export class Overload {
  private readonly refusedUntil = new WeakMap<Socket, number>();

  constructor(
    private readonly loader: Loader,
    private readonly committer: Committer,
    private readonly settings: Settings,
  ) {}

  /** A connection that ignores Retry-After waits it out here. Otherwise, refusing would take all of the CPU. */
  pause({ socket }: FastifyRequest): Promise<void> | undefined {
    const until = this.refusedUntil.get(socket);
    if (until === undefined) return undefined;
    this.refusedUntil.delete(socket);
    return sleep(Math.max(until - performance.now(), 0));
  }

  refuseIfFull({ socket }: FastifyRequest): void {
    if (this.loader.waiting + this.committer.waiting < this.settings.maxQueue) return;
    this.refusedUntil.set(socket, performance.now() + RETRY_AFTER_SECONDS * 1000);
    throw new UnavailableError('the queue is full');
  }
}
