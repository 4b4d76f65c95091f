import { AsyncLocalStorage } from 'node:async_hooks';
import type { Pool } from 'pg';
import { Problem } from '../../core/problems/problem.js';
import { UnavailableError } from '../../core/problems/unavailable-error.js';
import { type Party, Turns } from './turns.js';

/** The parts of the pool that reads may hold. The rest is always there for play. */
const SHARES = { all: 0.5, kind: 0.3, party: 0.2 };
const MAX_WAITING = 200;

/** A request that only reads. */
export interface Reader {
  party: Party;
  /** Throws if nobody waits for the reply any more. */
  requireAwaited(): void;
}

interface Waiting {
  party: Party;
  start(): void;
}

const readers = new AsyncLocalStorage<Reader | undefined>();

/** Every query that `work` leads to is this reader's. With no reader, it is charged to nobody. */
export function onBehalfOf<Result>(reader: Reader | undefined, work: () => Result): Result {
  return readers.run(reader, work);
}

/**
 * Call it when no read is under way. Before Node 24, following readers slows every promise of the process, and so
 * costs play 13% of its rate. The next `onBehalfOf` begins again.
 */
export function stopFollowingReaders(): void {
  readers.disable();
}

export const currentReader = (): Reader | undefined => readers.getStore();

/** Keeps reads within their shares of the pool. It goes query by query, so a long read holds nothing in between. */
export class ReadShares {
  private readonly waiting = new Turns<Waiting>();
  /** Queries under way: in all, by kind and by party's id. */
  private readonly running = new Map<string, number>();

  constructor(private readonly pool: Pool) {}

  run<Result>(query: () => Promise<Result>): Promise<Result> {
    const reader = currentReader();
    return reader ? this.runInTurn(reader, query) : query();
  }

  private async runInTurn<Result>(reader: Reader, query: () => Promise<Result>): Promise<Result> {
    await this.turnOf(reader.party);
    try {
      reader.requireAwaited();
      return await query();
    } finally {
      this.count(reader.party, -1);
      this.startNext();
    }
  }

  private turnOf(party: Party): Promise<void> {
    if (this.waiting.itemsOf(party).size >= MAX_WAITING)
      throw new Problem(
        'rate-limited',
        `${MAX_WAITING} reads of yours are waiting. Let some of them finish.`,
      );
    return new Promise((resolve, reject) => {
      const giveUp = setTimeout(() => {
        this.waiting.delete(waiting);
        reject(new UnavailableError('the read waited too long for its turn'));
      }, this.pool.options.connectionTimeoutMillis);
      const waiting: Waiting = {
        party,
        start() {
          clearTimeout(giveUp);
          resolve();
        },
      };
      this.waiting.add(waiting);
      this.startNext();
    });
  }

  private startNext(): void {
    while (this.hasRoom('all', SHARES.all)) {
      const next = this.waiting.next(
        (kind) => this.hasRoom(kind, SHARES.kind),
        (id) => this.hasRoom(id, SHARES.party),
      );
      if (!next) return;
      this.waiting.served(next.party);
      this.waiting.delete(next);
      this.count(next.party, 1);
      next.start();
    }
  }

  private hasRoom(name: string, share: number): boolean {
    return (this.running.get(name) ?? 0) < Math.max(1, Math.floor(this.pool.options.max * share));
  }

  private count({ id, kind }: Party, change: number): void {
    for (const name of ['all', kind, id]) {
      const running = (this.running.get(name) ?? 0) + change;
      if (running === 0) this.running.delete(name);
      else this.running.set(name, running);
    }
  }
}
