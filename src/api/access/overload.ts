import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { LRUCache } from 'lru-cache';
import { arePlayChips, type Chips } from '../../core/books/chips.js';
import { UnavailableError } from '../../core/problems/unavailable-error.js';
import { Settings } from '../../runtime/settings.js';
import { CommandRunner } from '../../store/writes/command-runner.js';
import { RETRY_AFTER_SECONDS } from '../http/problem-reply.js';

/** A refusal costs CPU too. Were thousands of clients to return each second, none would be left for serving. */
const RETURNS_APART_MS = 1;
/** Less than a client has for sending its request. */
const LONGEST_ABSENCE_MS = 8000;
const MAX_REFUSED = 20_000;
/** Anyone can sign up for play chips, so the end of the queues is kept for live players. */
const PLAY_CHIPS_SHARE = 0.75;

/** Refuses players at the door while the queues are full, so that no work is wasted on a request that will not finish. */
@Injectable()
export class Overload {
  /** By token and not by connection: behind a proxy, a connection's next request is someone else's. */
  private readonly refusedUntil = new LRUCache<string, number>({ max: MAX_REFUSED });
  private lastReturn = 0;
  /** Requests that start together all come here before any of them has reached a queue. */
  private onTheirWay = 0;

  constructor(
    private readonly commands: CommandRunner,
    private readonly settings: Settings,
  ) {}

  async admit(tokenHash: string, reply: FastifyReply, chips: Chips = 'live'): Promise<void> {
    // A player that ignores Retry-After waits it out here.
    const waitMs = (this.refusedUntil.peek(tokenHash) ?? 0) - performance.now();
    if (waitMs > 0) await sleep(waitMs);
    if (
      this.commands.waiting + this.onTheirWay <
      this.settings.maxQueue * (arePlayChips(chips) ? PLAY_CHIPS_SHARE : 1)
    ) {
      if (this.onTheirWay++ === 0) void Promise.resolve().then(() => (this.onTheirWay = 0));
      return;
    }

    const now = performance.now();
    const absenceMs = Math.min(
      Math.max(this.lastReturn + RETURNS_APART_MS - now, RETRY_AFTER_SECONDS * 1000),
      LONGEST_ABSENCE_MS,
    );
    this.lastReturn = now + absenceMs;
    this.refusedUntil.set(tokenHash, this.lastReturn);
    reply.header('retry-after', Math.round(absenceMs / 1000));
    throw new UnavailableError('the queue is full');
  }
}
