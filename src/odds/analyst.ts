import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { packagePath } from '../config/package-files.js';
import { Problem } from '../problems/problem.js';
import type { JobInput, JobName, JobResult } from './jobs.js';

const MAX_REMEMBERED = 1000;
/** An idle worker is stopped, which gives its memory back. */
const IDLE_MS = 30_000;

/** One worker thread, with a bounded queue before it and a bounded cache behind it. */
export class Analyst {
  private readonly answers = new Map<string, Promise<unknown>>();
  private worker: Worker | undefined;
  private idleTimer: NodeJS.Timeout | undefined;
  private lastJob: Promise<unknown> = Promise.resolve();
  private waiting = 0;

  constructor(private readonly maxWaiting: number) {}

  ask<Name extends JobName>(name: Name, input: JobInput<Name>): Promise<JobResult<Name>> {
    const key = name + JSON.stringify(input);
    const answer = this.answers.get(key) ?? this.enqueue(key, { name, input });
    // A Map keeps its order, so setting the key again leaves the least recently used one first.
    this.answers.delete(key);
    this.answers.set(key, answer);
    if (this.answers.size > MAX_REMEMBERED) this.answers.delete(this.answers.keys().next().value as string);
    return answer as Promise<JobResult<Name>>;
  }

  async stop(): Promise<void> {
    clearTimeout(this.idleTimer);
    const { worker } = this;
    this.worker = undefined;
    await worker?.terminate();
  }

  private enqueue(key: string, job: object): Promise<unknown> {
    if (this.waiting >= this.maxWaiting)
      throw new Problem('unavailable', 'Too much analysis is queued. Try again soon.');
    this.waiting++;
    clearTimeout(this.idleTimer);
    const answer = this.lastJob.then(() => this.run(job));
    this.lastJob = answer
      .catch(() => {
        // A worker does not survive an error, so the next job starts another.
        this.worker = undefined;
        this.answers.delete(key);
      })
      .finally(() => {
        if (--this.waiting === 0) this.idleTimer = setTimeout(() => void this.stop(), IDLE_MS).unref();
      });
    return answer;
  }

  private async run(job: object): Promise<unknown> {
    this.worker ??= new Worker(packagePath('dist/odds/worker.js'));
    this.worker.postMessage(job);
    const [answer] = (await once(this.worker, 'message')) as unknown[];
    return answer;
  }
}
