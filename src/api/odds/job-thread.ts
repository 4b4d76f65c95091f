import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { packagePath } from '../../runtime/package-files.js';
import type { JobInput, JobName, JobResult } from './jobs.js';

/** An idle worker is stopped, which gives its memory back. */
const IDLE_MS = 30_000;

export interface Job {
  name: JobName;
  input: JobInput<JobName>;
}

/** A worker thread that is started when needed. It takes one job at a time. */
export class JobThread {
  private worker: Worker | undefined;
  private idleTimer: NodeJS.Timeout | undefined;

  async run(job: Job): Promise<JobResult<JobName>> {
    clearTimeout(this.idleTimer);
    this.worker ??= new Worker(packagePath('dist/api/odds/worker.js'));
    this.worker.postMessage(job);
    try {
      const [answer] = (await once(this.worker, 'message')) as [JobResult<JobName>];
      this.idleTimer = setTimeout(() => void this.stop(), IDLE_MS).unref();
      return answer;
    } catch (error) {
      // A worker does not survive an error, so the next job starts another.
      this.worker = undefined;
      throw error;
    }
  }

  async stop(): Promise<void> {
    clearTimeout(this.idleTimer);
    const { worker } = this;
    this.worker = undefined;
    await worker?.terminate();
  }
}
