import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { HOUR_MS } from '../../core/books/durations.js';
import { Books } from '../../store/writes/books.js';
import { MAX_AGE_MS } from '../../store/writes/committer.js';
import { LeaderboardStore, type SeatFilter } from './leaderboard.store.js';
import { Pace } from '../pacing/pace.js';
import { Queue } from '../pacing/queue.js';
import { MAX_PLAYERS, Scores } from './scores.js';

const MAX_FILTERS = 2000;
const PERIODS_A_FILTER = 4;
/** A period that has moved on by no more is taken for the same board, and replaces what it was. */
const DRIFT_MS = HOUR_MS;

/** In milliseconds. `to` is exclusive. */
interface Period {
  from: number;
  to: number;
}

/** The scores of exactly its period. */
interface Tally extends Period {
  scores: Scores;
}

const emptyAt = (time: number): Tally => ({ from: time, to: time, scores: new Scores() });
const cloneOf = (tally: Tally): Tally => ({ ...tally, scores: tally.scores.clone() });

/** How much history must be read to turn one period into the other. */
const distance = (one: Period, other: Period): number =>
  Math.abs(one.from - other.from) + Math.abs(one.to - other.to);

/**
 * Adds up periods. Closed books never change, so it remembers the tallies of closed periods, and reads only the rounds
 * by which a new period differs from the nearest of them.
 */
@Injectable()
export class Tallies {
  /** By filter, the latest first. */
  private readonly remembered = new LRUCache<string, Tally[]>({
    max: MAX_FILTERS,
    maxSize: MAX_PLAYERS,
    sizeCalculation: (tallies) => tallies.reduce((size, { scores }) => size + scores.size, 1),
  });
  /** By filter. Those who ask at once wait for the first, and then find its tally. */
  private readonly queues = new Map<string, Queue>();
  private closedUntil = 0;
  private closing: Promise<void> | undefined;

  constructor(
    private readonly store: LeaderboardStore,
    private readonly books: Books,
    private readonly pace: Pace,
  ) {}

  async scoresOf(filter: SeatFilter, period: Period, now: number, signal: AbortSignal): Promise<Scores> {
    if (period.from >= period.to) return new Scores();
    await this.closeBooks(now);
    const closed = { from: period.from, to: Math.min(period.to, this.closedUntil) };
    const tally = closed.from < closed.to ? await this.recall(filter, closed, signal) : emptyAt(period.from);
    await this.move(tally, filter, period, signal);
    return tally.scores;
  }

  /** Only so far back that no command is made late, and no board waits for one. */
  private async closeBooks(now: number): Promise<void> {
    if (now - this.closedUntil < 2 * MAX_AGE_MS) return;
    this.closing ??= this.books
      .close(new Date(now - MAX_AGE_MS))
      .then((end) => void (this.closedUntil = end.getTime()))
      .finally(() => (this.closing = undefined));
    await this.closing;
  }

  /** Gives a tally of the caller's own. */
  private async recall(filter: SeatFilter, closed: Period, signal: AbortSignal): Promise<Tally> {
    const key = JSON.stringify([filter.by, filter.chips, filter.brand, filter.tableId]);
    const queue = this.queues.get(key) ?? new Queue();
    this.queues.set(key, queue);
    try {
      return await queue.run(async () => {
        const known = this.remembered.get(key) ?? [];
        const tally = startFor(closed, known);
        try {
          await this.move(tally, filter, closed, signal);
          return cloneOf(tally);
        } finally {
          // Also if the client has left, so that its next try goes on from here.
          const others = known.filter((other) => other !== tally);
          this.remembered.set(key, [tally, ...others].slice(0, PERIODS_A_FILTER));
        }
      });
    } finally {
      if (queue.isEmpty) this.queues.delete(key);
    }
  }

  /** The tally is true to its period after every step. */
  private async move(tally: Tally, filter: SeatFilter, goal: Period, signal: AbortSignal): Promise<void> {
    for (const edge of ['from', 'to'] as const) {
      const grows = edge === 'from' ? goal.from < tally.from : goal.to > tally.to;
      while (tally[edge] !== goal[edge]) {
        await this.pace.step(signal, async () => {
          const { scores, reached } = await this.store.scoresTowards(filter, tally[edge], goal[edge]);
          if (grows) tally.scores.add(scores);
          else tally.scores.subtract(scores);
          tally[edge] = reached;
        });
        if (grows) tally.scores.requireFewEnough();
      }
    }
  }
}

/** The tally that is least work to move to the period. Unless it is empty, it overlaps the period. */
function startFor(period: Period, known: Tally[]): Tally {
  const nearest = known.reduce(
    (best, tally) => (distance(tally, period) < distance(best, period) ? tally : best),
    emptyAt(period.from),
  );
  const isSameBoard = Math.abs(nearest.from - period.from) <= DRIFT_MS && nearest.to <= period.to + DRIFT_MS;
  return isSameBoard ? nearest : cloneOf(nearest);
}
