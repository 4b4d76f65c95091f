import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Settings } from '../config/settings.js';
import { Committer } from '../database/committer.js';
import { UnavailableError } from '../database/database-error.js';
import { Loader } from '../database/loader.js';
import { RETRY_AFTER_SECONDS } from './problem-reply.js';

/** Refuses players at the door while the queues are full, so that no work is wasted on a request that will not finish. */
@Injectable()
export class Overload {
  private readonly refusedUntil = new WeakMap<Socket, number>();

  constructor(
    private readonly loader: Loader,
    private readonly committer: Committer,
    private readonly settings: Settings,
  ) {}

  async admit({ socket }: FastifyRequest): Promise<void> {
    // A connection that ignores Retry-After waits it out here. Otherwise, refusing would take all of the CPU.
    const waitMs = (this.refusedUntil.get(socket) ?? 0) - performance.now();
    if (waitMs > 0) {
      // Only one request waits, so that a pipelined flood is not kept in memory.
      this.refusedUntil.delete(socket);
      await sleep(waitMs);
    }
    if (this.loader.waiting + this.committer.waiting < this.settings.maxQueue) return;
    this.refusedUntil.set(socket, performance.now() + RETRY_AFTER_SECONDS * 1000);
    throw new UnavailableError('the queue is full');
  }
}
