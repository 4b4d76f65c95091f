import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { RoundRecord } from '../../core/engine/record.js';
import type { SideBetType } from '../../core/engine/side-bets.js';
import type { Caller } from '../../core/identity/caller.js';
import { Pace } from '../pacing/pace.js';
import { Queue } from '../pacing/queue.js';
import { JobThread } from '../odds/job-thread.js';
import { ReviewAccess } from '../odds/review-access.js';
import { ReviewFunds } from '../odds/review-funds.js';
import type { Marks, RoundToGrade } from '../odds/review-mistakes.js';
import { RoundsStore } from '../rounds/rounds.store.js';
import { recordOf, type StoredRound } from '../rounds/stored-round.js';
import { TablesService } from '../tables/tables.service.js';

/** The most rounds that one request looks at. */
export const MAX_ROUNDS = 20_000;
/** How many it reads and grades in one turn. */
export const BATCH = 100;
const MAX_REMEMBERED = 50_000;

/** Whose seats are graded, and for whom. With no player, every seat is. */
export interface Grading {
  caller: Caller;
  playerId: string | undefined;
  signal: AbortSignal;
}

interface Stakes {
  tableId: string;
  /** On the starting hands. */
  bet: number;
  sideBets: { type: SideBetType; amount: number }[];
  net: number;
}

export type Grade = Marks & Stakes;

interface Prepared {
  job: RoundToGrade;
  stakes: Stakes;
  mayRemember: boolean;
}

function stakesOf({ tableId, seats, events }: RoundRecord, playerId: string | undefined): Stakes {
  const own = seats.filter((seat) => !playerId || seat.playerId === playerId);
  const hands = events.find((event) => event.type === 'bet')?.hands ?? 1;
  return {
    tableId,
    bet: own.reduce((total, { bet }) => total + bet * hands, 0),
    sideBets: own.flatMap(({ sideBets }) => sideBets.map(({ type, amount }) => ({ type, amount }))),
    net: own.reduce((total, { net }) => total + (net ?? 0), 0),
  };
}

/** As in a review, a player learns nothing of what another could afford. */
const whoseFunds = ({ caller, playerId }: Grading): string | undefined =>
  caller.role === 'player' ? caller.id : playerId;

const keyOf = (roundId: string, grading: Grading): string =>
  [roundId, grading.playerId, whoseFunds(grading) === grading.playerId].join();

/**
 * Grades settled rounds as their reviews do, a batch at a time. Its reads give way to play, and it has a thread of its
 * own, so that no hint waits behind it. It remembers only the grades that any player who sees the round may have.
 */
@Injectable()
export class Grader implements OnApplicationShutdown {
  private readonly thread = new JobThread({ inBackground: true });
  private readonly turns = new Queue();
  private readonly remembered = new LRUCache<string, Grade>({ max: MAX_REMEMBERED });

  constructor(
    private readonly rounds: RoundsStore,
    private readonly access: ReviewAccess,
    private readonly funds: ReviewFunds,
    private readonly tables: TablesService,
    private readonly pace: Pace,
  ) {}

  onApplicationShutdown(): Promise<void> {
    return this.thread.stop();
  }

  /** By id, of rounds that the caller can see. Those that it may not review are left out. */
  async grades(ids: string[], grading: Grading): Promise<Map<string, Grade>> {
    const grades = new Map<string, Grade>();
    const missing: string[] = [];
    for (const id of ids) {
      const grade = this.remembered.get(keyOf(id, grading));
      if (grade) grades.set(id, grade);
      else missing.push(id);
    }
    for (let first = 0; first < missing.length; first += BATCH) {
      const batch = await this.pace.step(grading.signal, async () =>
        this.prepare(await this.rounds.withIds(missing.slice(first, first + BATCH)), grading),
      );
      const marks = await this.marksOf(batch, grading.signal);
      for (const [index, { job, stakes, mayRemember }] of batch.entries()) {
        const grade = { ...marks[index], ...stakes };
        grades.set(job.row.id, grade);
        if (mayRemember) this.remembered.set(keyOf(job.row.id, grading), grade);
      }
    }
    return grades;
  }

  private async prepare(rows: StoredRound[], grading: Grading): Promise<Prepared[]> {
    const { caller, playerId } = grading;
    const rounds = rows.map(recordOf);
    const allowed = (await this.access.to(rounds))
      .map((access, index) => ({ ...access, row: rows[index], round: rounds[index] }))
      .filter(
        ({ withheldUntil, isForStaffOnly }) =>
          !withheldUntil && !(isForStaffOnly && caller.role === 'player'),
      );
    const funds = await this.funds.of(
      allowed.map(({ round }) => round),
      whoseFunds(grading),
    );
    const prepared: Prepared[] = [];
    for (const [index, { row, round, serverSeed, isForStaffOnly }] of allowed.entries()) {
      const { rules } = await this.tables.definition(row.tableId);
      const job = { row, rules, serverSeed, funds: funds[index], playerId };
      prepared.push({ job, stakes: stakesOf(round, playerId), mayRemember: !isForStaffOnly });
    }
    return prepared;
  }

  private async marksOf(batch: Prepared[], signal: AbortSignal): Promise<Marks[]> {
    if (batch.length === 0) return [];
    return this.turns.run(() => {
      signal.throwIfAborted();
      return this.thread.run({ name: 'marks', input: batch.map(({ job }) => job) }) as Promise<Marks[]>;
    });
  }
}
