import { parentPort } from 'node:worker_threads';
import { type JobName, JOBS } from './jobs.js';

parentPort?.on('message', ({ name, input }: { name: JobName; input: never }) => {
  parentPort?.postMessage(JOBS[name](input));
});
