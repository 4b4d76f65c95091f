import { LRUCache } from 'lru-cache';
import type { Caller } from '../../core/identity/caller.js';
import { Problem } from '../../core/problems/problem.js';
import { type Party, Turns } from '../../store/database/turns.js';
import { partyOf } from '../http/party.js';
import { type Job, JobThread } from './job-thread.js';
import type { JobInput, JobName, JobResult } from './jobs.js';

const MAX_REMEMBERED = 1000;

export interface Asker extends Party {
  /** Withdraws its questions. */
  signal?: AbortSignal;
}

/** The service itself, when it works something out for staff. */
export const STAFF_ASKER: Asker = { id: 'service', kind: 'staff' };
const ANONYMOUS: Party = { id: 'anyone', kind: 'guest' };

export function askerOf(caller: Caller | null, signal: AbortSignal): Asker {
  return { ...(caller ? partyOf(caller) : ANONYMOUS), signal };
}

type Answer = JobResult<JobName>;

/** One asker's wait for an answer. Several may wait for the same, and all get it at the earliest of their turns. */
interface Question {
  party: Party;
  key: string;
  job: Job;
  settle(answer: Promise<Answer>): void;
}

/** Shares one thread among askers, and remembers its answers. Staff go first; the others take turns, a question each. */
export class Analyst {
  private readonly answers = new LRUCache<string, Answer>({ max: MAX_REMEMBERED });
  private readonly turns = new Turns<Question>();
  private readonly unanswered = new Map<string, Set<Question>>();
  private working = false;

  /** `limit` bounds both the players of each kind who may wait and the questions that an asker may have waiting. */
  constructor(
    private readonly limit: number,
    private readonly thread = new JobThread(),
  ) {}

  async ask<Name extends JobName>(name: Name, input: JobInput<Name>, asker: Asker): Promise<JobResult<Name>> {
    asker.signal?.throwIfAborted();
    const key = name + JSON.stringify(input);
    return (this.answers.get(key) ?? (await this.enqueue(key, { name, input }, asker))) as JobResult<Name>;
  }

  stop(): Promise<void> {
    return this.thread.stop();
  }

  private enqueue(key: string, job: Job, asker: Asker): Promise<Answer> {
    if (!this.unanswered.has(key) && !this.hasRoomFor(asker))
      throw new Problem('unavailable', 'Too much analysis is queued. Try again soon.');
    const { signal } = asker;
    return new Promise((resolve) => {
      const withdraw = (): void => question.settle(Promise.reject(signal?.reason as Error));
      const question: Question = {
        party: asker,
        key,
        job,
        settle: (answer) => {
          signal?.removeEventListener('abort', withdraw);
          this.dequeue(question);
          resolve(answer);
        },
      };
      signal?.addEventListener('abort', withdraw);
      this.turns.add(question);
      this.unanswered.set(key, (this.unanswered.get(key) ?? new Set<Question>()).add(question));
      if (!this.working) void this.takeTurns();
    });
  }

  private hasRoomFor(asker: Asker): boolean {
    const { size } = new Set([...this.turns.itemsOf(asker)].map(({ key }) => key));
    if (size > 0) return size < this.limit;
    return asker.kind === 'staff' || this.turns.partiesOf(asker.kind) < this.limit;
  }

  private async takeTurns(): Promise<void> {
    this.working = true;
    for (let next; (next = this.turns.nextWithStaffFirst());) {
      const answer = this.thread.run(next.job);
      try {
        this.answers.set(next.key, await answer);
      } catch {
        // Its askers get the error, and it is not remembered.
      }
      this.turns.served(next.party);
      for (const question of this.unanswered.get(next.key) ?? []) question.settle(answer);
    }
    this.working = false;
  }

  private dequeue(question: Question): void {
    this.turns.delete(question);
    const alike = this.unanswered.get(question.key);
    alike?.delete(question);
    if (alike?.size === 0) this.unanswered.delete(question.key);
  }
}
