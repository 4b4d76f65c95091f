import { Piscina } from 'piscina';
import { packagePath } from '../../runtime/package-files.js';
import type { JobInput, JobName, JobResult } from './jobs.js';

/** An idle worker is stopped, which gives its memory back. */
const IDLE_MS = 30_000;
/** Only on Linux is it a thread's own. Elsewhere it may slow the whole process. */
const BACKGROUND_NICENESS = process.platform === 'linux' ? 19 : 0;

export interface Job {
  name: JobName;
  input: JobInput<JobName>;
}

/** A worker thread that is started when needed. It takes one job at a time. */
export class JobThread {
  private readonly pool: Piscina<Job, JobResult<JobName>>;

  constructor({ inBackground = false } = {}) {
    this.pool = new Piscina({
      filename: packagePath('dist/api/odds/worker.js'),
      minThreads: 0,
      maxThreads: 1,
      idleTimeout: IDLE_MS,
      niceIncrement: inBackground ? BACKGROUND_NICENESS : 0,
    });
  }

  run(job: Job): Promise<JobResult<JobName>> {
    return new Promise((resolve, reject) => {
      // A thread that cannot start fails no job: the pool only emits an error, which would end the process.
      this.pool.removeAllListeners('error').on('error', reject);
      this.pool.run(job).then(resolve, reject);
    });
  }

  stop(): Promise<void> {
    return this.pool.destroy();
  }
}
