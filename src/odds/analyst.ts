import { LRUCache } from 'lru-cache';
import { Problem } from '../problems/problem.js';
import { type Job, JobThread } from './job-thread.js';
import type { JobInput, JobName, JobResult } from './jobs.js';

const MAX_REMEMBERED = 1000;
/** All staff ask as one, and no crowd of players may keep them from their reports. */
export const STAFF_ASKER = 'staff';

type Answer = JobResult<JobName>;

interface Question {
  answer: Promise<Answer>;
  /** Has the thread work `answer` out. */
  start(): void;
}

/** Shares one thread among askers, who take turns with one question each, and remembers its answers. */
export class Analyst {
  private readonly thread = new JobThread();
  private readonly answers = new LRUCache<string, Answer>({ max: MAX_REMEMBERED });
  private readonly unanswered = new Map<string, Question>();
  /** Each asker's questions, oldest first. It is the first asker's turn. */
  private readonly queues = new Map<string, Map<string, Question>>();

  /** `limit` bounds both the askers who may wait and the questions that each may have waiting. */
  constructor(private readonly limit: number) {}

  async ask<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    asker: string,
  ): Promise<JobResult<Name>> {
    const key = name + JSON.stringify(input);
    return (this.answers.get(key) ?? (await this.enqueue(key, { name, input }, asker))) as JobResult<Name>;
  }

  stop(): Promise<void> {
    return this.thread.stop();
  }

  private enqueue(key: string, job: Job, asker: string): Promise<Answer> {
    const asked = this.unanswered.get(key);
    if (!this.hasRoomFor(asker)) {
      if (asked) return asked.answer;
      throw new Problem('unavailable', 'Too much analysis is queued. Try again soon.');
    }
    // A question that another has asked joins this queue too, since its turn may come sooner here.
    const question = asked ?? this.prepare(job);
    const idle = this.queues.size === 0;
    this.unanswered.set(key, question);
    this.queues.set(asker, (this.queues.get(asker) ?? new Map<string, Question>()).set(key, question));
    if (idle) void this.takeTurns();
    return question.answer;
  }

  private hasRoomFor(asker: string): boolean {
    const queue = this.queues.get(asker);
    return queue ? queue.size < this.limit : this.queues.size < this.limit || asker === STAFF_ASKER;
  }

  private prepare(job: Job): Question {
    let start!: () => void;
    const answer = new Promise<void>((resolve) => (start = resolve)).then(() => this.thread.run(job));
    return { answer, start };
  }

  private async takeTurns(): Promise<void> {
    // A Map's loop reaches the entries that are added while it runs.
    for (const [asker, queue] of this.queues) {
      const [[key, question]] = queue;
      question.start();
      try {
        this.answers.set(key, await question.answer);
      } catch {
        // Its askers get the error, and it is not remembered.
      }
      this.queues.delete(asker);
      this.queues.set(asker, queue);
      this.dequeue(key);
    }
  }

  private dequeue(key: string): void {
    this.unanswered.delete(key);
    for (const [asker, queue] of this.queues) {
      queue.delete(key);
      if (queue.size === 0) this.queues.delete(asker);
    }
  }
}
