import type { Job } from './job-thread.js';
import { JOBS } from './jobs.js';

export default ({ name, input }: Job): unknown => JOBS[name](input as never);
